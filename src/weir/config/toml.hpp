// TOML as JSON, so that one reader serves both and toml++ is compiled once.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "weir/base/result.hpp"

namespace weir::config {

struct ConvertedToml {
  /// Members are in the file's order.
  std::string text;
  /// From the offset of each value in `text` to its line in the TOML.
  std::map<std::size_t, std::size_t> lines;
};

/// An error starts with its line number.
Result<ConvertedToml> toml_to_json(std::string_view toml);

}  // namespace weir::config
