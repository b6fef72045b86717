// Reading a peer's message, on any transport.
#pragma once

#include <memory>
#include <string>

#include "weir/base/result.hpp"
#include "weir/base/utf8.hpp"
#include "weir/json/escape.hpp"
#include "weir/json/value.hpp"

namespace weir::transport {

/// Parsing or copying this much takes about a millisecond. Anything larger is for a worker.
constexpr std::size_t slow_message_bytes = std::size_t{1} << 20U;

/// Bytes that are not UTF-8 become U+FFFD, as they do for the SDKs, rather than costing the whole message.
inline Result<json::Document> parse_message(const std::shared_ptr<const std::string>& text) {
  auto document = json::Document::parse(text);
  if (!document && !json::is_utf8(*text)) {
    return json::Document::parse(utf8::repair(*text));
  }
  return document;
}

}  // namespace weir::transport
