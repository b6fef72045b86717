#include "weir/stats/report.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include <fmt/format.h>

#include "weir/base/table.hpp"
#include "weir/base/utf8.hpp"

namespace weir::stats {
namespace {

/// What is not part of the grouping is empty.
using Row = std::pair<Usage, Figures>;

/// Days are latest first, and the rest heaviest first.
std::vector<Row> sum_by(const History& history, Grouping grouping) {
  std::map<Usage, Figures> sums;
  for (const auto& [usage, figures] : history.usage) {
    sums[grouping == Grouping::day
             ? Usage{.day = usage.day}
             : Usage{.name = {usage.name.server, grouping == Grouping::tool ? usage.name.tool : ""}}] +=
        figures;
  }
  std::vector<Row> rows(sums.begin(), sums.end());
  if (grouping == Grouping::day) {
    std::ranges::reverse(rows);
  } else {
    std::ranges::sort(rows, {}, [](const Row& row) {
      return std::pair(-std::max(row.second.in, row.second.out + row.second.read), row.first);
    });
  }
  return rows;
}

Figures total_of(const History& history) {
  Figures total;
  for (const auto& [usage, figures] : history.usage) {
    total += figures;
  }
  return total;
}

std::string label_of(const Usage& usage, Grouping grouping) {
  const std::string server = usage.name.server.empty() ? "(weir)" : usage.name.server;
  const std::string tool = usage.name.tool.empty() ? "(definitions)" : usage.name.tool;
  return utf8::printable(grouping == Grouping::day      ? usage.day
                         : grouping == Grouping::server ? server
                                                        : server + ' ' + tool);
}

using Cells = std::array<std::string, 8>;

Cells cells_of(std::string label, const Figures& figures) {
  // Rounded toward zero, so that 100% means all.
  const std::string share = figures.in > 0 ? with_commas(100 * figures.saved() / figures.in) + '%' : "";
  return {std::move(label),
          with_commas(figures.calls),
          with_commas(figures.in),
          with_commas(figures.out),
          with_commas(figures.reads),
          with_commas(figures.read),
          with_commas(figures.saved()),
          share};
}

/// A row with no label is a blank line.
std::string lay_out(const std::vector<Cells>& rows) {
  std::array<std::size_t, std::tuple_size_v<Cells>> widths{};
  for (const Cells& cells : rows) {
    std::ranges::transform(widths, cells, widths.begin(), [](std::size_t width, const std::string& cell) {
      return std::max(width, utf8::length(cell));
    });
  }
  std::string text;
  for (const Cells& cells : rows) {
    std::string line = fmt::format("{:<{}}", cells[0], widths[0]);
    for (std::size_t i = 1; i < cells.size(); ++i) {
      line += fmt::format("  {:>{}}", cells.at(i), widths.at(i));
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

json::Object with_figures(json::Object object, const Figures& figures) {
  return object.add("calls", figures.calls)
      .add("tokens_in", figures.in)
      .add("tokens_out", figures.out)
      .add("reads", figures.reads)
      .add("tokens_read", figures.read)
      .add("tokens_saved", figures.saved());
}

json::Array json_rows(const History& history, Grouping grouping) {
  const auto or_null = [](const std::string& name) {
    return name.empty() ? json::Item(nullptr) : json::Item(name);
  };
  json::Array rows;
  for (const auto& [usage, figures] : sum_by(history, grouping)) {
    json::Object row;
    if (grouping == Grouping::day) {
      row.add("day", usage.day);
    } else {
      row.add("server", or_null(usage.name.server));
    }
    if (grouping == Grouping::tool) {
      row.add("tool", or_null(usage.name.tool));
    }
    rows.add(with_figures(std::move(row), figures));
  }
  return rows;
}

}  // namespace

std::string to_text(const History& history, std::optional<Grouping> only) {
  constexpr std::size_t overview_rows = 10;
  constexpr std::array<std::tuple<Grouping, const char*, const char*>, 3> tables = {
      {{Grouping::server, "SERVER", "server"},
       {Grouping::tool, "TOOL", "tool"},
       {Grouping::day, "DAY", "day"}}};
  std::vector<Cells> lines;
  for (const auto& [grouping, title, option] : tables) {
    if (only && only != grouping) {
      continue;
    }
    const std::vector<Row> rows = sum_by(history, grouping);
    const std::size_t shown = only ? rows.size() : std::min(rows.size(), overview_rows);
    lines.push_back({title, "CALLS", "IN", "OUT", "READS", "READ", "SAVED", ""});
    for (const auto& [usage, figures] : std::span(rows).first(shown)) {
      lines.push_back(cells_of(label_of(usage, grouping), figures));
    }
    if (shown < rows.size()) {
      lines.push_back({fmt::format("… {} more: --by {}", rows.size() - shown, option)});
    }
    lines.emplace_back();
  }
  lines.push_back(cells_of("Total", total_of(history)));
  return lay_out(lines);
}

std::string to_json(json::Object head, const History& history, std::span<const Suggestion> suggestions) {
  json::Array suggested;
  for (const Suggestion& suggestion : suggestions) {
    suggested.add(json::Object()
                      .add("tool", suggestion.tool)
                      .add("pin", suggestion.pin)
                      .add("fields", suggestion.fields));
  }
  return head.add("total", with_figures({}, total_of(history)))
      .add("servers", json_rows(history, Grouping::server))
      .add("tools", json_rows(history, Grouping::tool))
      .add("days", json_rows(history, Grouping::day))
      .add("suggestions", suggested)
      .add("toml", to_toml(suggestions))
      .text();
}

}  // namespace weir::stats
