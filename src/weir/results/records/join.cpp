#include <algorithm>

#include "weir/json/build.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/records/shape.hpp"
#include "weir/results/records/side.hpp"
#include "weir/results/records/steps.hpp"
#include "weir/results/records/upstream.hpp"

namespace weir::results::records {
namespace {

/// The array or object at the start of a list's path, before any `[]`.
json::Value holder_in(json::Value root, std::span<const Step> steps) {
  for (; !steps.empty() && !spreads(steps.front()); steps = steps.subspan(1)) {
    root = take(root, steps.front());
  }
  return root;
}

/// Appends the members beside the way to the list that the last page does not repeat, paging aside.
void keep_others(json::Value page, json::Value last, std::span<const Step> steps, json::Object& kept) {
  std::string path;
  for (; !steps.empty() && !spreads(steps.front()); steps = steps.subspan(1)) {
    const Step& step = steps.front();
    for (const json::Value member : page.is_object() ? page : json::Value()) {
      const std::string key = member.key();
      const Side side = side_of(member);
      if (key != step.key && side != Side::paging && side != Side::protocol && is_filled(member) &&
          member.raw() != last[key].raw()) {
        kept.add(member_path(path, key), member);
      }
    }
    append_step(path, step);
    page = take(page, step);
    last = take(last, step);
  }
}

}  // namespace

Result<json::Document> join_pages(std::span<const json::Document> pages) {
  const std::optional<List> first = pages.empty() ? std::nullopt : find_list(pages.front().root());
  if (!first) {
    return fail("the first page holds no list");
  }
  const std::vector<Step> steps = parse_steps(first->path).value();
  const json::Value root = pages.back().root();
  std::string items;
  json::Array earlier;
  for (const json::Document& page : pages) {
    const json::Value holder = holder_in(page.root(), steps);
    const std::size_t number = &page - pages.data() + 1;
    if (first->keyed ? !holder.is_object() : !holder.is_array()) {
      return fail("page {} has no list where the first has it", number);
    }
    if (!holder.empty()) {
      items += items.empty() ? "" : ",";
      items += holder.raw().substr(1, holder.raw().size() - 2);
    }
    json::Object kept;
    keep_others(page.root(), root, steps, kept);
    if (!kept.empty()) {
      earlier.add(json::Object().add("page", number).add("members", kept));
    }
  }
  const std::string_view whole = root.raw();
  const std::string_view list = holder_in(root, steps).raw();
  const std::size_t start = list.data() - whole.data() + 1;
  std::string text =
      std::string(whole.substr(0, start)).append(items).append(whole.substr(start + list.size() - 2));
  if (!earlier.empty()) {
    // The root may be an array of one wrapper, which then takes it.
    text.insert(text.rfind('}'), fmt::format(",\"{}\":{}", earlier_pages_key, earlier.text()));
  }
  return json::Document::parse(std::move(text));
}

}  // namespace weir::results::records
