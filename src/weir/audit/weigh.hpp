// The tokens of one definition and of one result, and of their parts.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "weir/audit/report.hpp"
#include "weir/json/as_read.hpp"
#include "weir/stats/shown.hpp"

namespace weir::audit {

/// The forms in which hosts give a CallToolResult to a model. Images and audio are in none of them.
struct ResultText {
  explicit ResultText(json::Value result);

  std::vector<std::string> blocks;
  /// The blocks, with a line break between them.
  std::string content;
  std::string structured;
  /// The result's JSON.
  std::string whole;
  std::string meta;
  bool is_error = false;
  stats::Halves tokens;
};

class Scales {
public:
  explicit Scales(double scale) : scale_(scale) {}

  std::size_t text(std::string_view text) const;
  Costs definition(json::Value tool) const;
  /// Its description, each parameter, and whatever else its input schema holds beside their names.
  std::vector<Field> definition_fields(json::Value tool) const;

  /// The larger half is the result, and the other is metadata.
  Costs result(const ResultText& result) const;
  /// The heaviest few, if the result is data.
  std::vector<Field> result_fields(const ResultText& result) const;

private:
  std::size_t scaled(std::size_t tokens) const;

  double scale_;
};

/// Equals keep their order.
template <class Item, class Weight>
void sort_heaviest_first(std::vector<Item>& items, Weight weight) {
  std::multimap<std::size_t, Item, std::greater<>> sorted;
  for (Item& item : items) {
    const std::size_t key = std::invoke(weight, item);
    sorted.emplace(key, std::move(item));
  }
  std::ranges::transform(sorted, items.begin(), [](auto& entry) { return std::move(entry.second); });
}

}  // namespace weir::audit
