// The counter with none of its shortcuts: no blocks, cache, joints, heap or windows.
#pragma once

#include <vector>

#include "weir/tokens/split.hpp"
#include "weir/tokens/tables.hpp"

namespace weir::tokens::reference {

inline std::vector<std::uint8_t> token_sizes(std::string_view piece) {
  std::vector<std::uint8_t> sizes(piece.size(), 1);
  for (;;) {
    Rank best = no_rank;
    std::size_t chosen = 0;
    for (std::size_t index = 0, at = 0; index + 1 < sizes.size(); at += sizes[index++]) {
      if (const Rank rank = tables.rank(piece.substr(at, sizes[index] + sizes[index + 1])); rank < best) {
        best = rank;
        chosen = index;
      }
    }
    if (best == no_rank) {
      return sizes;
    }
    sizes[chosen + 1] += sizes[chosen];
    sizes.erase(sizes.begin() + static_cast<std::ptrdiff_t>(chosen));
  }
}

inline std::size_t count(std::string_view text) {
  std::size_t tokens = 0;
  while (!text.empty()) {
    const Piece piece = first_piece(text);
    tokens += piece.malformed ? piece.bytes.size() : token_sizes(piece.bytes).size();
    text.remove_prefix(piece.bytes.size());
  }
  return tokens;
}

/// Whether the pieces that `piece_ends` finds at the start of the text are those that `first_piece` finds.
inline bool splitters_agree(std::string_view text) {
  std::size_t end = 0;
  for (auto ends = text.size() < block_bytes ? 0 : piece_ends(text.data()); ends != 0; ends &= ends - 1) {
    end += first_piece(text.substr(end)).bytes.size();
    if (end != std::countr_zero(ends) + 1U) {
      return false;
    }
  }
  return true;
}

}  // namespace weir::tokens::reference
