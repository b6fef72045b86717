#include "weir/results/records/field.hpp"

#include <algorithm>
#include <span>

#include "weir/results/records/clip.hpp"
#include "weir/results/records/steps.hpp"

namespace weir::results::records {
namespace {

bool gather_from(json::Value from, std::span<const Step> steps, std::vector<json::Value>& values) {
  for (; !steps.empty() && !spreads(steps.front()); steps = steps.subspan(1)) {
    from = take(from, steps.front());
  }
  if (steps.empty()) {
    if (from) {
      values.push_back(from);
    }
    return true;
  }
  if (!from.is_array()) {
    return false;
  }
  const auto gather_each = [&](const auto& elements) {
    for (const json::Value element : elements) {
      gather_from(element, steps.subspan(1), values);
    }
  };
  if (steps.front().kind == Step::Kind::each) {
    gather_each(from);
  } else {
    std::vector<json::Value> slice;
    take_all(from, steps.front(), slice);
    gather_each(slice);
  }
  return true;
}

}  // namespace

Field::Field(std::string name, std::vector<Step> steps, Carriers carriers)
    : name_(std::move(name)),
      steps_(std::move(steps)),
      carriers_(std::move(carriers)),
      gathers_(std::ranges::any_of(steps_, spreads)) {}

Cell Field::cell(json::Value record) const {
  if (!steps_.empty() && steps_.front().kind == Step::Kind::own_key) {
    return {.text = record.key()};
  }
  if (!gathers_) {
    return {.value = find(record)};
  }
  std::vector<json::Value> values;
  if (!gather(record, values)) {
    return {};
  }
  std::string text;
  append_clipped(text, values, unclipped);
  return {.text = std::move(text)};
}

json::Value Field::find(json::Value record) const {
  if (steps_.empty() && record.is_object() && !record.empty()) {
    return {};
  }
  record = start_for(record);
  for (const Step& step : steps_) {
    record = take(record, step);
  }
  return record;
}

bool Field::gather(json::Value record, std::vector<json::Value>& values) const {
  return gather_from(start_for(record), steps_, values);
}

json::Value Field::start_for(json::Value record) const {
  const auto start_of = [](json::Value value) { return value.raw().data(); };
  return carriers_ ? *(std::ranges::upper_bound(*carriers_, start_of(record), {}, start_of) - 1) : record;
}

Field own_key_field() {
  return {std::string(key_field), {Step{.kind = Step::Kind::own_key}}};
}

}  // namespace weir::results::records
