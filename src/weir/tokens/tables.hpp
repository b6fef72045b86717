// The vocabulary and the kinds of characters, laid out to be used where they lie. The build fills one Tables
// and embeds its bytes, so starting costs nothing and all weir processes share the pages.
#pragma once

#include <array>
#include <bit>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace weir::tokens {

static_assert(std::endian::native == std::endian::little);

/// What the splitting pattern tells apart. One bit each, so that a set of kinds is a mask.
namespace kind {
inline constexpr unsigned upper = 1U << 0U;
inline constexpr unsigned lower = 1U << 1U;
inline constexpr unsigned uncased = 1U << 2U;
inline constexpr unsigned mark = 1U << 3U;
inline constexpr unsigned number = 1U << 4U;
inline constexpr unsigned space = 1U << 5U;
inline constexpr unsigned newline = 1U << 6U;
inline constexpr unsigned symbol = 1U << 7U;
}  // namespace kind

/// A token's place in the order of merging.
using Rank = std::uint32_t;
inline constexpr Rank no_rank = (1U << 18U) - 1;
inline constexpr std::size_t longest_token = 128;
inline constexpr std::uint64_t hash_multiplier = 0x9E3779B97F4A7C15;

template <class Word>
Word load(const char* bytes) {
  Word word{};
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

/// Up to eight bytes as a number, without reading past them.
inline std::uint64_t pack(const char* bytes, std::size_t size) {
  if (size >= 4) {
    return load<std::uint32_t>(bytes) | std::uint64_t{load<std::uint32_t>(bytes + size - 4)}
                                            << (size - 4) * 8;
  }
  const auto byte = [&](std::size_t at) { return std::uint64_t{load<std::uint8_t>(bytes + at)} << at * 8; };
  return byte(0) | byte(size / 2) | byte(size - 1);
}

struct Tables {
  static constexpr std::size_t block_size = 128;
  static constexpr std::size_t bucket_count = 40'000;
  static constexpr std::size_t bucket_size = 8;
  static constexpr std::size_t longest_inline = 4;

  struct Slot {
    /// The token itself if it fits, else where it starts in `long_tokens`.
    std::uint32_t bytes;
    std::uint32_t rank : 24;
    std::uint32_t size : 8;
  };

  struct Place {
    std::size_t bucket;
    /// Has its top bit set, unlike an empty slot's.
    std::uint8_t tag;
  };

  /// Two levels by code point. The first block is ASCII.
  std::array<std::array<std::uint8_t, block_size>, 256> kind_blocks;
  std::array<std::uint8_t, 0x110000 / block_size> block_of;

  /// Tokens of two bytes, which every merge starts with.
  std::array<Rank, 1U << 16U> pairs;
  /// Longer tokens. Most lookups miss, and end at the tags, which are small enough to stay in cache.
  std::array<std::uint64_t, bucket_count> tags;
  alignas(64) std::array<std::array<Slot, bucket_size>, bucket_count> slots;
  std::array<char, 1'250'000> long_tokens;

  /// A bit is set for each joint that some token may reach across. A joint is where a character of three
  /// bytes follows one of three or more, and is known by the two bytes on each side.
  std::bitset<1U << 19U> bridged_joints;

  static bool is_joint(const char* four_bytes) {
    return (load<std::uint32_t>(four_bytes) & 0xC0F0C0C0) == 0x80E08080;
  }
  static std::size_t joint_bit(const char* four_bytes) {
    return load<std::uint32_t>(four_bytes) * hash_multiplier >> 45U;
  }

  static Place place(std::string_view token) {
    std::uint64_t hash = token.size();
    for (; token.size() > 8; token.remove_prefix(8)) {
      hash = std::rotl((hash ^ load<std::uint64_t>(token.data())) * hash_multiplier, 29);
    }
    hash = (hash ^ pack(token.data(), token.size())) * hash_multiplier;
    return {.bucket = (hash >> 32U) * bucket_count >> 32U,
            .tag = static_cast<std::uint8_t>(hash >> 32U | 0x80U)};
  }

  unsigned kind_of(char32_t code_point) const {
    return kind_blocks[block_of[code_point / block_size]][code_point % block_size];
  }

  /// How many bytes of a piece merge alike with or without the rest. Chinese, which has no spaces, falls into
  /// words this way, and those repeat where whole pieces do not.
  std::size_t first_part_size(std::string_view piece) const {
    for (std::size_t at = 3; at + 2 < piece.size();
         at += static_cast<std::uint8_t>(piece[at]) >= 0xE0 ? 3 : 1) {
      if (is_joint(&piece[at - 2]) && !bridged_joints[joint_bit(&piece[at - 2])]) {
        return at;
      }
    }
    return piece.size();
  }

  /// `bytes` has two or more.
  Rank rank(std::string_view bytes) const {
    if (bytes.size() == 2) {
      return pairs[load<std::uint16_t>(bytes.data())];
    }
    constexpr std::uint64_t ones = 0x0101010101010101;
    const auto [home, tag] = place(bytes);
    for (std::size_t bucket = home;; bucket = (bucket + 1) % bucket_count) {
      const std::uint64_t differences = tags[bucket] ^ tag * ones;
      for (auto matches = (differences - ones) & ~differences & ones << 7U; matches != 0;
           matches &= matches - 1) {
        const Slot slot = slots[bucket][std::countr_zero(matches) / 8];
        if (holds(slot, bytes)) {
          return slot.rank;
        }
      }
      const bool full = tags[bucket] >> 63U != 0;
      if (!full) {
        return no_rank;
      }
    }
  }

  bool holds(Slot slot, std::string_view bytes) const {
    if (slot.size != bytes.size()) {
      return false;
    }
    return slot.size <= longest_inline ? slot.bytes == pack(bytes.data(), bytes.size())
                                       : std::string_view(&long_tokens[slot.bytes], slot.size) == bytes;
  }
};

/// Defined by tables.cpp.
extern "C" const Tables weir_token_tables;
inline constexpr const Tables& tables = weir_token_tables;

}  // namespace weir::tokens
