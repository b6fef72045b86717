// Answers one SELECT that a model wrote, over results, on a throwaway SQLite connection that can reach
// nothing else. It blocks for up to the time limit, and is safe from many threads.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/json/value.hpp"
#include "weir/results/records/list.hpp"

namespace weir::results::sql {

/// Every field of the list is a column, nested ones as "user.login".
struct RecordSource {
  /// Keeps the records alive.
  json::Document document;
  records::List list;
};

/// The columns are `line`, from 1, and `text`.
using TextSource = std::shared_ptr<const std::string>;

using Source = std::variant<RecordSource, TextSource>;

/// Gives the result that a query names as a table. It is asked only for names that are shaped like a result's
/// id, once each. Its error becomes the query's.
using FindSource = std::function<Result<Source>(std::string_view id)>;

struct Limits {
  std::chrono::milliseconds time{2000};
  /// More time for each megabyte of the results that the query names.
  std::chrono::milliseconds time_per_megabyte{100};
  std::size_t memory_bytes = std::size_t{256} << 20U;
  std::size_t answer_bytes = std::size_t{64} << 20U;
};

struct Answer {
  /// Unique.
  std::vector<std::string> columns;
  /// An array of rows, each an array with a value for every column.
  json::Document rows;
  /// Warnings that the page must show, such as a column that mixes numbers and text. Usually none.
  std::vector<std::string> notes;
};

/// `table` is `t`. An error says what to write instead.
Result<Answer> query(std::string_view select, const Source& table, const FindSource& find_source = {},
                     const Limits& limits = {});

}  // namespace weir::results::sql
