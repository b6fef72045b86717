// JSON-RPC messages, the same in every era. What differs between eras is in legacy.hpp and modern.hpp.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "weir/base/result.hpp"
#include "weir/json/build.hpp"
#include "weir/json/value.hpp"

namespace weir::protocol {

enum class ErrorCode {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  resource_not_found = -32002,
  header_mismatch = -32020,
  capability_needed = -32021,
  unsupported_version = -32022,
  url_elicitation_required = -32042,
  // weir's own, outside the range that JSON-RPC reserves.
  server_unavailable = -31001,
  too_many_requests = -31002,
  cancelled = -31003,
};

/// A result or an error object.
struct Reply {
  json::Document body;
  bool is_error = false;

  static Reply result(const json::Object& result = {});
  static Reply error(ErrorCode code, std::string_view message, json::Item data = json::Value());
  static Reply method_not_found(std::string_view method);
  /// A CallToolResult, so that the model sees it.
  static Reply tool_error(std::string_view text);

  bool has_code(ErrorCode code) const { return is_error && body["code"].integer() == static_cast<int>(code); }
  std::string message() const { return body["message"].string(); }
  /// False for an error, and for a result that only says that more is to come.
  bool is_complete() const;
};

struct Message {
  enum class Kind { request, notification, response };

  Kind kind = Kind::request;
  /// As JSON text, which keeps 7 and "7" apart.
  std::string id;
  std::string method;
  json::Document params;
  Reply reply;
};

Result<Message> decode(const json::Document& document);

/// One spelling for each id, and `null` for what cannot be one.
std::string id_text(json::Value id);

std::string encode_request(std::int64_t id, std::string_view method, json::Value params);
std::string encode_notification(std::string_view method, json::Value params);
std::string encode_reply(std::string_view id, const Reply& reply);

/// `object` with one member of its `_meta` set, or erased by an absent value.
json::Document with_meta(json::Value object, std::string_view key, json::Item value);

}  // namespace weir::protocol
