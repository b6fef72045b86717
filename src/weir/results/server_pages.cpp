#include "weir/results/server_pages.hpp"

#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/json/build.hpp"
#include "weir/results/read/captions.hpp"
#include "weir/results/source/message.hpp"

namespace weir::results {
namespace {

json::Document with_members(json::Value arguments, json::Value changes) {
  json::Object changed(arguments);
  for (const json::Value member : changes) {
    changed.set(member.key(), member);
  }
  return changed.document();
}

/// Whether the arguments that fetch later pages already hold a later page's value.
bool starts_late(json::Value arguments, const std::string& next_arguments) {
  if (next_arguments.empty()) {
    return false;
  }
  const auto next = json::Document::of(next_arguments);
  return std::ranges::any_of(next.root(), [&](json::Value member) {
    const json::Value given = arguments[member.key()];
    return given.is_string() ? !given.is("") && !given.is("0") && !given.is("1") : given.integer() > 1;
  });
}

/// With another limit, a numbered page starts at another record.
bool is_later_numbered_page(json::Value arguments, std::string_view limit_name) {
  return std::ranges::any_of(arguments, [&](json::Value argument) {
    const std::string name = argument.key();
    return name != limit_name && contains(to_lower(name), "page") && !argument.is_null() &&
           argument.integer() != 1 && argument.integer() != 0;
  });
}

}  // namespace

Source source_of(const Call& call, const ServerPage& page) {
  const Message message(tool_result_layout, page.result);
  Origin origin{.call = call, .role = message.is_error() ? Origin::Role::error : Origin::Role::result};
  origin.call.arguments = page.arguments;
  origin.call.view = {};
  return Source::of(std::move(origin), message.divide(call.budget).original, tool_result_layout);
}

std::optional<json::Document> arguments_after(const Source& source) {
  const std::string next =
      source.origin.role == Origin::Role::error ? "" : upstream_of(source).next_arguments;
  if (next.empty()) {
    return std::nullopt;
  }
  return with_members(source.origin.call.arguments.root(), json::Document::of(next).root());
}

json::Document result_of(const Source& source) {
  if (source.probe_found_more == true) {
    // The server's next page starts with the record that the probe added, and it sent nothing about paging.
    json::Array records;
    for (const json::Value record : source.main->list()->records) {
      records.add(record);
    }
    return json::Document::of(Frame::of_tool_result({}, false).around(records.text()));
  }
  return source.message.root()
             ? source.message
             : json::Document::of(Frame::of_tool_result({}, false).around(source.bytes.view));
}

Source join_server_pages(const Call& call, std::span<const ServerPage> pages) {
  Source first = source_of(call, pages.front());
  if (first.origin.role == Origin::Role::error || first.main->list() == nullptr) {
    return first;
  }
  records::Upstream upstream = upstream_of(first);
  const bool is_late = starts_late(pages.front().arguments.root(), upstream.next_arguments);
  std::vector<json::Document> documents = {first.main->data()->document};
  for (const ServerPage& page : pages.subspan(1)) {
    const Source source = source_of(call, page);
    const records::List* const list =
        source.origin.role == Origin::Role::error ? nullptr : source.main->list();
    if (list == nullptr) {
      break;
    }
    upstream = upstream_of(source);
    if (!list->records.empty()) {
      documents.push_back(source.main->data()->document);
    }
  }
  const auto joined = records::join_pages(documents);
  if (documents.size() == 1 && pages.size() == 1) {
    return first;
  }
  if (!joined) {
    return first;
  }
  Origin origin = first.origin;
  origin.followed = {.pages = documents.size(), .next_arguments = upstream.next_arguments};
  Source source = Source::of_text(std::move(origin), std::string(joined->root().raw()));
  const auto held =
      static_cast<std::int64_t>(source.main->list() != nullptr ? source.main->list()->records.size() : 0);
  source.origin.followed->complete = !is_late && upstream.next_arguments.empty() && upstream.total <= held &&
                                     upstream.extent != records::Extent::possibly_partial;
  return source;
}

std::optional<json::Document> next_page_arguments(const Call& call, const ServerPage& page) {
  return arguments_after(source_of(call, page));
}

std::optional<json::Document> probe(Call& call) {
  const json::Value arguments = call.arguments.root();
  const auto limit = records::find_limit(arguments, call.input_schema.root());
  constexpr std::int64_t no_limit_at_all = 1'000'000'000;
  if (!limit || limit->value < 1 || limit->value >= limit->maximum.value_or(no_limit_at_all) ||
      is_later_numbered_page(arguments, limit->name)) {
    return std::nullopt;
  }
  call.view.probed_limit = *limit->value;
  const std::int64_t raised = *limit->value + 1;
  return json::Object(arguments)
      .set(limit->name,
           arguments[limit->name].is_string() ? json::Item(std::to_string(raised)) : json::Item(raised))
      .document();
}

bool asks_for_more(json::Value arguments) {
  return is_yes(arguments["more"]);
}

}  // namespace weir::results
