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

/// What `mode` lists, in a few words.
std::string_view meaning_of(catalog::Mode mode);
/// The tool that has the field, or how many do.
std::string owner_of(const Field& field);
/// `2 of 3 servers behind weir; loads definitions on demand`; may be empty.
std::string remarks_on(const HostCost& host);

/// The servers and calls that failed, then the report's other notes.
std::vector<std::string> all_notes(const Report& report);

template <class Item>
std::span<const Item> first(const std::vector<Item>& items, std::size_t count) {
  return std::span(items).first(std::min(count, items.size()));
}

}  // namespace weir::audit
