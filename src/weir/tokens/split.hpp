// Cuts text into the pieces that o200k_base merges one by one. This is its pattern, written out by hand:
//
//   [^\r\n\p{L}\p{N}]? HEAD* TAIL+ CONTRACTION?     HEAD is [\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]
//   [^\r\n\p{L}\p{N}]? HEAD+ TAIL* CONTRACTION?     TAIL is [\p{Ll}\p{Lm}\p{Lo}\p{M}]
//   \p{N}{1,3}                                      CONTRACTION is (?i:'s|'t|'re|'ve|'m|'ll|'d)
//   [ ]? [^\s\p{L}\p{N}]+ [\r\n/]*
//   \s* [\r\n]+
//   \s+ (?!\S)
//   \s+
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace weir::tokens {

struct Piece {
  std::string_view bytes;
  /// It holds bytes that are not UTF-8. They split as U+FFFD would.
  bool malformed = false;
};

/// `text` is not empty.
Piece first_piece(std::string_view text);

inline constexpr std::size_t block_bytes = 64;

/// The quick way, for `block_bytes` of text that start with a piece: one bit for each byte that ends a piece.
/// It leaves the rest to `first_piece` from the first piece that it is not sure of, and so may give none.
std::uint64_t piece_ends(const char* block);

}  // namespace weir::tokens
