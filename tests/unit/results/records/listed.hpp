// JSON text together with the list in it.
#pragma once

#include <cstddef>
#include <string>

#include "weir/results/records/list.hpp"

namespace weir::results::records {

struct Listed {
  explicit Listed(std::string text)
      : document(json::Document::of(std::move(text))), list(find_list(document.root()).value()) {}

  json::Document document;
  List list;
};

/// `count` copies of `pattern` with commas between, each `#` being the copy's number, from 1.
inline std::string numbered(std::size_t count, std::string_view pattern) {
  std::string text;
  for (std::size_t i = 1; i <= count; ++i) {
    text += i == 1 ? "" : ",";
    for (const char c : pattern) {
      text += c == '#' ? std::to_string(i) : std::string(1, c);
    }
  }
  return text;
}

inline std::string array_of(std::size_t count, std::string_view pattern) {
  return '[' + numbered(count, pattern) + ']';
}

}  // namespace weir::results::records
