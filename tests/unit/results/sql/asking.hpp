// Shorthand for the tests of queries.
#pragma once

#include <string>

#include <gtest/gtest.h>

#include "weir/results/sql/query.hpp"

namespace weir::results::sql {

inline Source records_of(std::string text) {
  const auto document = json::Document::of(std::move(text));
  return RecordSource{.document = document, .list = *records::find_list(document.root())};
}

/// `count` records, in each of which `{0}` is its position.
inline Source generated(std::size_t count, std::string_view record) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    text += i == 0 ? '[' : ',';
    text += fmt::format(fmt::runtime(record), i);
  }
  return records_of(text + ']');
}

/// The rows as JSON and then any notes, or the error.
inline std::string ask(const Source& table, std::string_view select, const Limits& limits = {},
                       const FindSource& find_source = {}) {
  const auto answer = query(select, table, find_source, limits);
  if (!answer) {
    return "error: " + answer.error().message;
  }
  std::string text(answer->rows.root().raw());
  for (const std::string& note : answer->notes) {
    text += ' ' + note;
  }
  return text;
}

inline testing::AssertionResult says(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos ? testing::AssertionSuccess()
                                              : testing::AssertionFailure() << text;
}

}  // namespace weir::results::sql
