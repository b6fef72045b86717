// What a host has declared. A legacy host says it once, in its handshake; a modern one with every request.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "weir/json/value.hpp"

namespace weir::protocol {

enum class Era { legacy, modern };

/// Revisions are dates, so they compare as text.
constexpr std::string_view modern_revision = "2026-07-28";
constexpr std::array<std::string_view, 4> legacy_revisions = {"2025-11-25", "2025-06-18", "2025-03-26",
                                                              "2024-11-05"};

struct Client {
  std::string_view revision = legacy_revisions.front();
  json::Document info;
  json::Document capabilities;
  /// Empty until the host asks for logs.
  std::string log_level;

  Era era() const { return revision == modern_revision ? Era::modern : Era::legacy; }
  bool wants_log(json::Value level) const;
  /// Whether it declared the capability that this request from a server needs.
  bool can_answer(std::string_view method, json::Value params) const;
};

bool is_log_level(json::Value level);

/// What a server says of itself, in `initialize` or `server/discover`.
struct Greeting {
  Era era = Era::legacy;
  json::Document info;
  json::Document capabilities;
  std::string instructions;
};

/// weir's own name and version.
json::Document own_info();

}  // namespace weir::protocol
