// What the terminal's report and the page both say.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "weir/audit/report.hpp"

namespace weir::audit {

std::string number(std::size_t count);
/// `0.4%`, `89%`.
std::string share(std::size_t part, std::size_t whole);
/// `-93%`, `+4%`. It never rounds what is left to nothing.
std::string change(std::size_t before, std::size_t after);

/// The window that the report opens with: of the user's hosts, the one that pays most; else all the servers.
struct Focus {
  explicit Focus(const Report& report);

  /// Empty if the servers come from no host.
  std::string host;
  std::size_t servers = 0;
  Costs costs;
  Mode chosen;
  bool searches = false;
};

/// `20 servers take 178,000 tokens before the first question: 89% of a window of 200,000.`
std::string headline(const Report& report);
/// What weir makes of that.
std::string outlook(const Report& report);

struct CostLine {
  std::string name;
  std::string figure;
  std::string detail;
};

/// The four costs.
std::vector<CostLine> cost_lines(const Report& report);

/// The mode that weir takes for all the servers; nothing if each of several hosts has its own.
std::optional<catalog::Mode> choice_of(const Report& report);
/// What `mode` lists, in a few words.
std::string_view meaning_of(catalog::Mode mode);
/// The tool that has the field, or how many do.
std::string owner_of(const Field& field);
constexpr std::string_view on_demand = "It loads definitions on demand, so weir keeps them whole.";
/// May be empty.
std::string remarks_on(const HostCost& host);

/// The servers and calls that failed, then the report's other notes.
std::vector<std::string> all_notes(const Report& report);

template <class Item>
std::span<const Item> first(const std::vector<Item>& items, std::size_t count) {
  return std::span(items).first(std::min(count, items.size()));
}

}  // namespace weir::audit
