#include <algorithm>

#include "weir/audit/words.hpp"
#include "weir/base/table.hpp"
#include "weir/base/text.hpp"

namespace weir::audit {
namespace {

using Rows = std::vector<Cells>;

/// A table with only its header is left out.
std::string section(std::string_view alignment, const Rows& rows) {
  return rows.size() < 2 ? "" : '\n' + table(alignment, rows);
}

/// The second column names the server, which says nothing if there is only one.
std::string section_by_server(const Report& report, std::string alignment, Rows rows) {
  if (report.servers.size() == 1) {
    alignment.erase(1, 1);
    std::ranges::for_each(rows, [](Cells& row) { row.erase(row.begin() + 1); });
  }
  return section(alignment, rows);
}

std::string results_cell(const Costs& costs) {
  return costs.calls == 0 ? "-" : number(costs.results);
}

std::string summary(const Report& report) {
  Rows rows;
  for (const CostLine& line : cost_lines(report)) {
    rows.push_back({line.name, line.figure, line.detail});
  }
  return wrap(headline(report)) + wrap(outlook(report)) + section("lrl", rows);
}

std::string servers(const Report& report) {
  Rows rows = {{"SERVER", "TOOLS", "DEFINITIONS", "RESULTS", "METADATA", "WINDOW"}};
  for (const ServerCost& server : report.servers) {
    const Costs& costs = server.costs;
    rows.push_back(server.failure.empty() ? Cells{server.name, number(costs.tools), number(costs.definitions),
                                                  results_cell(costs), number(costs.metadata()),
                                                  share(costs.up_front(), report.measure.window)}
                                          : Cells{server.name, "failed"});
  }
  return report.servers.size() > 1 ? section("lrrrrr", rows) : "";
}

std::string modes(const Report& report) {
  const std::size_t before = report.total.up_front();
  const auto chosen = choice_of(report);
  Rows rows = {
      {report.has_own_hosts() ? "ALL, IN MODE" : "MODE", "TOOLS", "TOKENS", "WINDOW", "CHANGE"},
      {"without weir", number(report.total.tools), number(before), share(before, report.measure.window)}};
  for (const Mode& mode : report.saving.modes) {
    rows.push_back(
        {std::string(to_string(mode.mode)), number(mode.tools), number(mode.tokens),
         share(mode.tokens, report.measure.window), change(before, mode.tokens),
         fmt::format("{}{}", meaning_of(mode.mode), mode.mode == chosen ? " (weir's choice)" : "")});
  }
  return section("lrrrrl", rows);
}

std::string tools(const Report& report, std::size_t top) {
  Rows rows = {{"HEAVIEST TOOLS", "SERVER", "DEFINITION", "LEAN", "RESULTS", "METADATA"}};
  for (const ToolCost& tool : first(report.tools, top)) {
    rows.push_back({tool.name, tool.server, number(tool.costs.definitions), number(tool.lean),
                    results_cell(tool.costs), number(tool.costs.metadata())});
  }
  return section_by_server(report, "llrrrr", std::move(rows));
}

std::string fields(const Report& report, std::size_t top) {
  Rows rows = {{"HEAVIEST FIELDS", "SERVER", "IN", "TOKENS", "SHARE"}};
  for (const Field& field : first(report.fields, top)) {
    rows.push_back({field.name, field.server, owner_of(field), number(field.tokens),
                    share(field.tokens, report.total.definitions)});
  }
  return section_by_server(report, "lllrr", std::move(rows));
}

std::string calls(const Report& report) {
  constexpr std::size_t fields_shown = 3;
  Rows rows = {{"SAMPLE CALL, AND ITS HEAVIEST FIELDS", "TOKENS", "WINDOW", "WITH WEIR", "CHANGE"}};
  for (const CallCost& call : report.calls) {
    const Costs& costs = call.costs;
    const std::string name =
        fmt::format("{}{} {}", call.tool, call.is_error ? " (error)" : "", call.arguments);
    rows.push_back(call.failure.empty()
                       ? Cells{name, number(costs.results), share(costs.results, report.measure.window),
                               number(costs.shaped), change(costs.results, costs.shaped)}
                       : Cells{name, "failed"});
    for (const Field& field : first(call.fields, fields_shown)) {
      rows.push_back({"  " + field.name, number(field.tokens)});
    }
  }
  return section("lrrrr", rows);
}

std::string own_hosts(const Report& report) {
  Rows rows = {{"YOUR HOSTS", "SERVERS", "BEHIND WEIR", "TOOLS", "TOKENS", "WINDOW", "WITH WEIR"}};
  bool any_searches = false;
  for (const HostCost& host : report.hosts) {
    if (host.chosen) {
      rows.push_back({host.name + (host.searches ? " *" : ""), number(host.servers.size()),
                      number(host.behind_weir), number(host.costs.tools), number(host.costs.up_front()),
                      share(host.costs.up_front(), report.measure.window), number(host.chosen->tokens)});
      any_searches |= host.searches;
    }
  }
  return section("lrrrrrr", rows) + (any_searches ? wrap(on_demand, "* ") : "");
}

std::string overflows(const Report& report) {
  constexpr std::size_t name_columns = 14;
  std::string lines;
  for (const HostCost& host : report.hosts) {
    if (!host.overflows.empty()) {
      lines += wrap(join(host.overflows, "; "),
                    fmt::format("{:{}}  ", fit(host.name, name_columns), name_columns));
    }
  }
  if (lines.empty()) {
    return fmt::format("\nNo host's known limit is crossed{}.\n",
                       report.total.calls == 0 ? " by the definitions" : "");
  }
  return "\nHOSTS THAT OVERFLOW WITHOUT WEIR\n" + lines;
}

std::string notes(const Report& report) {
  std::string lines;
  for (const std::string& note : all_notes(report)) {
    lines += wrap(note, "! ");
  }
  if (std::ranges::any_of(report.hosts,
                          [](const HostCost& host) { return host.chosen && host.behind_weir == 0; })) {
    lines += "To put weir in front of these servers: weir setup\n";
  }
  return lines.empty() ? "" : '\n' + lines;
}

}  // namespace

std::string to_text(const Report& report, std::size_t top) {
  return summary(report) + own_hosts(report) + servers(report) + modes(report) + tools(report, top) +
         fields(report, top) + calls(report) + overflows(report) + notes(report);
}

}  // namespace weir::audit
