#include "weir/audit/words.hpp"

#include <algorithm>
#include <cmath>

#include "weir/base/table.hpp"
#include "weir/base/text.hpp"

namespace weir::audit {
namespace {

double percent(std::size_t part, std::size_t whole) {
  return 100 * static_cast<double>(part) / static_cast<double>(whole);
}

/// `weir doctor` has the room for the rest, and for the folders of the PATH.
std::string first_line(std::string_view failure) {
  constexpr std::size_t longest = 240;
  return fit(failure.substr(0, std::min({failure.find('\n'), failure.find(" in PATH ("),
                                         failure.find("; ask the user")})),
             longest);
}

}  // namespace

std::string number(std::size_t count) {
  return with_commas(static_cast<std::int64_t>(count));
}

std::string share(std::size_t part, std::size_t whole) {
  const double value = whole == 0 ? 0 : percent(part, whole);
  if (part > 0 && value < 0.05) {
    return "<0.1%";
  }
  return fmt::format("{:.{}f}%", value, value < 9.95 ? 1 : 0);
}

std::string change(std::size_t before, std::size_t after) {
  if (before == 0) {
    return "";
  }
  const auto points = std::lround(percent(after, before)) - 100;
  return points == 0 ? "0%" : fmt::format("{:+}%", after > 0 ? std::max(points, -99L) : points);
}

Focus::Focus(const Report& report) : costs(report.total), chosen(report.saving.chosen) {
  const HostCost* own = nullptr;
  if (report.has_own_hosts()) {
    own = &*std::ranges::max_element(report.hosts, {}, [](const HostCost& cost) {
      return std::pair(!cost.searches && cost.costs.tools > 0, cost.costs.up_front());
    });
    host = own->name;
    costs = own->costs;
    chosen = *own->chosen;
  }
  searches = own != nullptr ? own->searches : report.hosts.size() == 1 && report.hosts.front().searches;
  servers = std::ranges::count_if(report.servers, [&](const ServerCost& server) {
    return server.failure.empty() && (own == nullptr || std::ranges::count(own->servers, server.name) > 0);
  });
}

std::string headline(const Report& report) {
  const Focus focus(report);
  const std::size_t tokens = focus.costs.up_front();
  return fmt::format("{}{} {} {} {}: {} of a window of {}.",
                     focus.host.empty() ? "" : "In " + focus.host + ", ", counted(focus.servers, "server"),
                     focus.servers == 1 ? "takes" : "take", counted(tokens, "token"),
                     focus.searches ? "if every tool is loaded" : "before the first question",
                     share(tokens, report.measure.window), number(report.measure.window));
}

std::string outlook(const Report& report) {
  const Focus focus(report);
  const Costs& total = report.total;
  const std::size_t before = focus.costs.up_front();
  const std::size_t after = focus.chosen.tokens;
  std::string text = fmt::format("With weir: {} ({}), in {} mode.", number(after), change(before, after),
                                 to_string(focus.chosen.mode));
  if (focus.searches && focus.chosen.mode == catalog::Mode::full) {
    text = "This host loads tools on demand, so weir keeps them whole, and saves on results.";
  } else if (after >= before) {
    text = fmt::format("With weir: {}, since it adds read_result to page large results.", number(after));
  }
  if (total.shaped < total.results) {
    text += fmt::format(" The sample results go from {} to {} ({}).", number(total.results),
                        number(total.shaped), change(total.results, total.shaped));
  }
  return text;
}

std::vector<CostLine> cost_lines(const Report& report) {
  const Costs& total = report.total;
  return {
      {"Tools", number(total.tools),
       total.tools == 0 ? "" : counted(total.definitions / total.tools, "token") + " each, on average"},
      {"Definitions", number(total.definitions),
       fmt::format("{} in descriptions, {} in names and schemas", number(total.descriptions),
                   number(total.definitions - total.descriptions))},
      {"Results", total.calls == 0 ? "-" : number(total.results),
       total.calls == 0 ? "no tool was called; give samples with --call or --calls"
                        : "in " + counted(total.calls, "sample call")},
      {"Metadata", number(total.metadata()),
       fmt::format("{} in instructions; most hosts hide the rest", number(total.instructions))},
  };
}

std::optional<catalog::Mode> choice_of(const Report& report) {
  return report.has_own_hosts() && report.hosts.size() > 1 ? std::nullopt
                                                           : std::optional(Focus(report).chosen.mode);
}

std::string_view meaning_of(catalog::Mode mode) {
  switch (mode) {
    case catalog::Mode::lean:
      return "shorter descriptions";
    case catalog::Mode::merged:
      return "families joined";
    case catalog::Mode::search:
      return "found on demand";
    default:
      return "every word kept";
  }
}

std::string owner_of(const Field& field) {
  return field.count == 1 ? field.tool : counted(field.count, "tool");
}

std::string remarks_on(const HostCost& host) {
  const std::string behind = fmt::format("weir is in front of {} of its {}. ", host.behind_weir,
                                         counted(host.servers.size(), "server"));
  return (host.behind_weir > 0 ? behind : "") + (host.searches ? std::string(on_demand) : "");
}

std::vector<std::string> all_notes(const Report& report) {
  std::vector<std::string> notes;
  for (const ServerCost& server : report.servers) {
    if (!server.failure.empty()) {
      notes.push_back(
          fmt::format("{} is not counted: {}. See weir doctor.", server.name, first_line(server.failure)));
    }
  }
  for (const CallCost& call : report.calls) {
    if (!call.failure.empty()) {
      notes.push_back(fmt::format("The call of {} failed: {}", call.tool, first_line(call.failure)));
    }
  }
  notes.insert(notes.end(), report.notes.begin(), report.notes.end());
  if (report.measure.scale != 1) {
    notes.push_back(fmt::format("Tokens are o200k_base tokens times {}.", report.measure.scale));
  }
  return notes;
}

}  // namespace weir::audit
