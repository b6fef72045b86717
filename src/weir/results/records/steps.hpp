// Reading the spelling of a field or a path (field.hpp), and taking one step along it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/results/records/field.hpp"

namespace weir::results::records {

/// Also reads what JSONPath and jq have taught: `$.a`, `.a`, `a[*]`, `a["b"]`.
Result<std::vector<Step>> parse_steps(std::string_view path);
std::string spell(std::span<const Step> steps);

/// Whether a step leads to any number of values, rather than one.
inline bool spreads(const Step& step) {
  return step.kind == Step::Kind::each || step.kind == Step::Kind::slice;
}

/// For a step that does not spread; absent if it leads nowhere.
json::Value take(json::Value from, const Step& step);
/// For any step: appends what it leads to. Only the elements of arrays are spread.
void take_all(json::Value from, const Step& step, std::vector<json::Value>& values);

/// What a step in brackets picks from values that are not the elements of one array.
std::span<const json::Value> choose(std::span<const json::Value> values, const Step& step);

/// `text` as a whole number, if it is one.
std::optional<std::int64_t> read_integer(std::string_view text);

}  // namespace weir::results::records
