// The headers in which a request of protocol 2026-07-28 repeats parts of its body: Mcp-Method, Mcp-Name, and
// an Mcp-Param-* for each argument whose schema is marked with `x-mcp-header`. Pure.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "weir/base/result.hpp"
#include "weir/json/value.hpp"
#include "weir/transport/http/headers.hpp"

namespace weir::transport::http {

/// The text itself if a header can carry it unchanged, else `=?base64?…?=`.
std::string wrap_header_value(std::string_view text);
/// Nothing if the value is malformed.
std::optional<std::string> unwrap_header_value(std::string_view value);

/// Says what is wrong with a tool's marks. An HTTP client must drop such a tool.
Result<> check_header_marks(json::Value input_schema);

/// For a client. `input_schema` is the called tool's, or absent.
Headers mirror_headers(std::string_view method, json::Value params, json::Value input_schema);

/// For a server: whether `headers` agree with the body. A failure is error -32020.
Result<> check_mirrored_headers(const Headers& headers, std::string_view method, json::Value params,
                                json::Value input_schema);

}  // namespace weir::transport::http
