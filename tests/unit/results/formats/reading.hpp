// Shorthand for the tests of every format.
#pragma once

#include <memory>
#include <string>

#include "weir/results/formats/data.hpp"

namespace weir::results::formats {

inline std::optional<Data> read(const std::string& text) {
  return read_data(std::make_shared<const std::string>(text));
}

/// The data as compact JSON, or "text".
inline std::string json_of(const std::string& text) {
  const auto data = read(text);
  return data ? data->document.root().compact() : "text";
}

inline std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  while (times-- > 0) {
    all += text;
  }
  return all;
}

}  // namespace weir::results::formats
