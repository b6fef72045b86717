// What a call of `read_result`, or a tool's view, asks of a result.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/json/value.hpp"
#include "weir/results/call.hpp"
#include "weir/results/page/cursor.hpp"

namespace weir::results {

/// `path` narrows the result, and the rest say how to show what is left. An empty query is the first view.
struct Query {
  std::string path;
  std::string sql;
  std::vector<std::string> fields;
  std::string grep;
  std::string lines;
  std::string since;
  bool full = false;
  std::vector<std::string> drop;
  std::optional<std::size_t> max_rows;
  std::optional<std::size_t> tail_lines;

  /// Lenient, as models are: null and empty arguments are absent, and a list may be a string with commas.
  static Result<Query> parse(json::Value arguments);
  static Query of(const View& view);
  /// Arguments that parse to this query.
  std::string text() const;

  bool operator==(const Query&) const = default;
};

struct ReadRequest {
  std::string result;
  std::optional<Cursor> cursor;
  Query query;

  static Result<ReadRequest> parse(json::Value arguments);
};

/// `true`, also as a string.
bool is_yes(json::Value value);

}  // namespace weir::results
