// HTTP header fields, for the client and the server alike.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "weir/base/result.hpp"

namespace weir::transport::http {

using Headers = std::vector<std::pair<std::string, std::string>>;

/// The values of that name, in any case, joined with commas as HTTP joins repeated fields.
std::optional<std::string> find_header(const Headers& headers, std::string_view name);

/// Content-Type in lower case, without its parameters.
std::string media_type(const Headers& headers);

bool is_token_character(char c);
bool is_token(std::string_view text);

/// Refuses what would break out of its line. The error never shows a value.
Result<> check_headers(const Headers& headers);

}  // namespace weir::transport::http
