#include "weir/results/read/query.hpp"

#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/json/build.hpp"
#include "weir/results/page/marker.hpp"

namespace weir::results {
namespace {

const std::vector<std::string>& argument_names() {
  static const std::vector<std::string> names = {"result", "cursor",   "sql",       "fields", "path",
                                                 "grep",   "lines",    "since",     "full",   "more",
                                                 "drop",   "max_rows", "tail_lines"};
  return names;
}

bool is_unset(json::Value value) {
  return !value || value.is_null() || value.is_false() || value.is("") || (value.is_array() && value.empty());
}

std::string text_of(json::Value value) {
  return is_unset(value) ? "" : value.is_string() ? value.string() : std::string(value.raw());
}

std::vector<std::string> names_of(json::Value value) {
  std::vector<std::string> names;
  if (value.is_array()) {
    for (const json::Value element : value) {
      names.push_back(text_of(element));
    }
  } else if (const auto list = json::Document::parse(text_of(value));
             list && list->root().at(0).is_string()) {
    return names_of(list->root());
  } else {
    const std::string text = text_of(value);
    for (const std::string_view name : split(text, ',')) {
      names.emplace_back(trim(name));
    }
  }
  std::erase(names, "");
  return names;
}

std::optional<std::size_t> count_of(json::Value value) {
  return value.integer() > 0 ? std::optional<std::size_t>(value.integer()) : std::nullopt;
}

Result<> check_names(json::Value arguments) {
  for (const json::Value argument : arguments) {
    const std::string name = argument.key();
    // Gemini CLI adds this one to every tool.
    if (is_unset(argument) || name == "wait_for_previous") {
      continue;
    }
    if (std::ranges::count(argument_names(), name) == 0) {
      const auto meant = nearest(name, argument_names(), 1);
      return fail("no argument named '{}'; {}", name,
                  meant.empty() ? "give cursor, or result with sql, fields, path, grep, lines, since or full"
                                : "did you mean " + meant.front() + "?");
    }
    if (argument.is_object() || (argument.is_array() && name != "fields" && name != "drop")) {
      return fail("{} cannot be {}", name, argument.is_object() ? "an object" : "an array");
    }
  }
  return {};
}

Result<> check_combination(const Query& query) {
  std::vector<std::string> given;
  const auto note = [&](std::string name, bool is_given) {
    if (is_given) {
      given.push_back(std::move(name));
    }
  };
  note("sql", !query.sql.empty());
  note("fields", !query.fields.empty() && query.grep.empty());
  note("grep", !query.grep.empty());
  note("lines", !query.lines.empty());
  note("since", !query.since.empty());
  if (given.size() > 1) {
    return fail("{} cannot go together; give one of them", join(given, " and "));
  }
  return {};
}

}  // namespace

Result<Query> Query::parse(json::Value arguments) {
  const auto trimmed = [&](std::string_view name) { return std::string(trim(text_of(arguments[name]))); };
  Query query{.path = trimmed("path"),
              .sql = trimmed("sql"),
              .fields = names_of(arguments["fields"]),
              .grep = text_of(arguments["grep"]),
              .lines = trimmed("lines"),
              .since = trimmed("since"),
              .full = is_yes(arguments["full"]),
              .drop = names_of(arguments["drop"]),
              .max_rows = count_of(arguments["max_rows"]),
              .tail_lines = count_of(arguments["tail_lines"])};
  return check_names(arguments).and_then([&] { return check_combination(query); }).map([&] { return query; });
}

Query Query::of(const View& view) {
  const auto positive = [](std::optional<std::size_t> count) { return count > 0U ? count : std::nullopt; };
  return {.sql = view.sql,
          .fields = view.sql.empty() ? view.fields : std::vector<std::string>(),
          .drop = view.drop,
          .max_rows = positive(view.max_rows),
          .tail_lines = positive(view.tail_lines)};
}

std::string Query::text() const {
  return json::Object()
      .add("path", path)
      .add("sql", trim(sql))
      .add("fields", fields)
      .add("grep", grep)
      .add("lines", lines)
      .add("since", since)
      .add("full", full)
      .add("drop", drop)
      .add("max_rows", max_rows.value_or(0))
      .add("tail_lines", tail_lines.value_or(0))
      .text();
}

Result<ReadRequest> ReadRequest::parse(json::Value arguments) {
  auto query = Query::parse(arguments);
  if (!query) {
    return fail(query.error());
  }
  // Either argument may hold either kind of handle.
  const json::Value given = is_unset(arguments["cursor"]) ? arguments["result"] : arguments["cursor"];
  if (is_unset(given)) {
    return fail("give cursor, or result, from the first line of a page");
  }
  const std::string handle(trim(text_of(given)));
  ReadRequest request{.result = handle, .cursor = Cursor::parse(handle), .query = *std::move(query)};
  if (request.cursor) {
    request.result = request.cursor->result;
  } else if (!is_result_id(handle)) {
    constexpr std::size_t longest_quoted = 80;
    return fail(
        "{} is no result or cursor from the first line of a page; a cursor of the server's own goes to the "
        "server's tool",
        clip_value(given, longest_quoted));
  }
  return request;
}

bool is_yes(json::Value value) {
  return value.is_true() || value.is("true");
}

}  // namespace weir::results
