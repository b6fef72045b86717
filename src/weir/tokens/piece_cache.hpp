// The counts of pieces seen lately. Data repeats its keys and words, so most pieces are found here.
// A cache lasts for one count, so idle threads hold no memory and no text.
#pragma once

#include <algorithm>
#include <vector>

#include "weir/tokens/merge.hpp"
#include "weir/tokens/tables.hpp"

namespace weir::tokens {

class PieceCache {
public:
  /// This many bytes after a piece must be readable.
  static constexpr std::size_t overread = 16;

  explicit PieceCache(std::size_t expected_pieces)
      : short_(std::bit_ceil(std::min<std::size_t>(expected_pieces / 4, 1U << 14U))),
        long_(std::bit_ceil(short_.size() / 8)) {}

  /// `piece` has at most `longest_token` bytes, and outlives the cache.
  std::size_t count(std::string_view piece) {
    return piece.size() <= longest_short ? count_short(piece) : count_long(piece);
  }

private:
  static constexpr std::size_t longest_short = 15;

  /// The bytes, padded with zeros. The last byte holds their count of tokens above their number.
  struct ShortPiece {
    std::uint64_t low = 0;
    std::uint64_t high = 0;
  };

  struct LongPiece {
    std::string_view bytes;
    std::size_t tokens = 0;
  };

  std::size_t count_short(std::string_view piece) {
    static constexpr auto ones_then_zeros = [] {
      std::array<char, 32> bytes{};
      std::fill_n(bytes.begin(), 16, '\xFF');
      return bytes;
    }();
    const auto word = [&](std::size_t at) {
      return load<std::uint64_t>(piece.data() + at) &
             load<std::uint64_t>(&ones_then_zeros[16 - piece.size() + at]);
    };
    const ShortPiece key{.low = word(0), .high = word(8) | piece.size() << 56U};
    ShortPiece& known =
        short_[(key.low ^ std::rotl(key.high, 29)) * hash_multiplier >> 48U & (short_.size() - 1)];
    if (((known.low ^ key.low) | (known.high ^ key.high) << 4U) != 0) [[unlikely]] {
      known = {.low = key.low, .high = key.high | count_tokens(piece, longest_token) << 60U};
    }
    return known.high >> 60U;
  }

  std::size_t count_long(std::string_view piece) {
    LongPiece& known = long_[Tables::place(piece).bucket & (long_.size() - 1)];
    if (known.bytes != piece) {
      known = {.bytes = piece, .tokens = count_tokens(piece, longest_token)};
    }
    return known.tokens;
  }

  std::vector<ShortPiece> short_;
  std::vector<LongPiece> long_;
};

}  // namespace weir::tokens
