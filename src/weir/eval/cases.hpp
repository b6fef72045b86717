// A case is a user's request, and the first calls that would be right for it.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/catalog/tool.hpp"
#include "weir/json/value.hpp"

namespace weir::eval {

struct Case {
  std::size_t line = 0;
  std::string request;
  /// By their exposed names. Empty when it is right to call nothing.
  std::vector<std::string> tools;
  /// What the call's arguments must hold; absent if anything valid will do.
  json::Document arguments;
};

/// A case may name one of `tools` by its exposed or its original name.
Result<std::vector<Case>> read_cases(std::string_view file, std::string_view text,
                                     std::span<const catalog::Tool> tools);

bool accepts(const Case& of, const catalog::Tool& tool);

/// How `actual` falls short of `expected`, if it does. An object may have more members than are expected.
std::optional<std::string> find_difference(json::Value expected, json::Value actual,
                                           const std::string& path = {});

}  // namespace weir::eval
