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

/// The members of `later` that `earlier` lacks or has otherwise.
json::Document changes_between(const json::Document& earlier, const json::Document& later) {
  json::Object changes;
  for (const json::Value member : later.root()) {
    if (member.raw() != earlier[member.key()].raw()) {
      changes.add(member.key(), member);
    }
  }
  return changes.document();
}

/// Whether an argument that changes from page to page already has a later page's value.
bool starts_late(const ServerPage& first, const ServerPage& second) {
  const json::Document changes = changes_between(first.arguments, second.arguments);
  return std::ranges::any_of(changes.root(), [&](json::Value member) {
    const json::Value given = first.arguments[member.key()];
    return given.is_string() ? !given.is("") && !given.is("0") && !given.is("1") : given.integer() > 1;
  });
}

const records::List* list_of(const Source& source) {
  return source.origin.role == Origin::Role::error ? nullptr : source.main->list();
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
  if (pages.size() == 1 || list_of(first) == nullptr) {
    return first;
  }
  std::vector<json::Document> documents = {first.main->data()->document};
  std::size_t records = list_of(first)->records.size();
  Followed followed;
  for (const ServerPage& page : pages.subspan(1)) {
    const Source source = source_of(call, page);
    const records::List* const list = list_of(source);
    if (list == nullptr || (!list->records.empty() && list->path != list_of(first)->path)) {
      followed = {.next_arguments =
                      std::string(changes_between(pages.front().arguments, page.arguments).root().raw())};
      break;
    }
    if (!list->records.empty()) {
      documents.push_back(source.main->data()->document);
    }
    records += list->records.size();
    const records::Upstream upstream = upstream_of(source);
    followed = {
        .complete = upstream.next_arguments.empty() && upstream.extent != records::Extent::possibly_partial &&
                    upstream.total <= static_cast<std::int64_t>(records) && !starts_late(pages[0], pages[1]),
        .next_arguments = upstream.next_arguments};
  }
  const auto joined = records::join_pages(documents);
  if (!joined) {
    return first;
  }
  first.origin.followed = std::move(followed);
  first.origin.layout = nullptr;
  return Source::of_text(first.origin, std::string(joined->root().raw()));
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
