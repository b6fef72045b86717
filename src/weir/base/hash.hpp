// A hash for names that must last: unlike std::hash, it is the same in every build. It keeps no secret.
#pragma once

#include <cstdint>
#include <string_view>

namespace weir {

/// FNV-1a. To hash several texts as one, pass the hash so far.
constexpr std::uint64_t stable_hash(std::string_view text, std::uint64_t hash = 0xcbf29ce484222325) {
  for (const char c : text) {
    hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  }
  return hash;
}

}  // namespace weir
