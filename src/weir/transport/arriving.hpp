// Gathering a message that arrives in pieces.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "weir/json/value.hpp"

namespace weir::transport {

/// Each move of a long message holds up other calls, while room that is never written costs nothing. Those
/// of everyday length all get the same, so that each can reuse the last one's pages.
constexpr std::size_t room_for_arriving(std::size_t size) {
  constexpr std::size_t short_bytes = std::size_t{32} << 10U;
  constexpr std::size_t everyday_bytes = std::size_t{1} << 20U;
  return size < short_bytes ? size : size <= everyday_bytes ? everyday_bytes : size * 8;
}

/// Appends, and leaves room to parse in place. It reserves nothing past `limit`.
inline void append_arriving(std::string& message, std::string_view bytes, std::size_t limit) {
  const std::size_t size = message.size() + bytes.size();
  if (!bytes.empty() && size + json::padding > message.capacity()) {
    message.reserve(std::min(room_for_arriving(size), limit) + json::padding);
  }
  message += bytes;
}

}  // namespace weir::transport
