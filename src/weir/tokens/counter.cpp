#include "weir/tokens/counter.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "weir/base/utf8.hpp"
#include "weir/tokens/merge.hpp"
#include "weir/tokens/split.hpp"
#include "weir/tokens/tables.hpp"

namespace weir::tokens {
namespace {

/// The leading pieces that fit in a limit.
struct Progress {
  std::size_t bytes = 0;
  std::size_t tokens = 0;
};

Progress take_pieces(std::string_view text, std::size_t limit) {
  Progress taken;
  while (taken.bytes < text.size()) {
    const Piece piece = first_piece(text.substr(taken.bytes));
    const std::size_t room = limit - taken.tokens;
    const std::size_t tokens = piece.malformed ? piece.bytes.size() : count_tokens(piece.bytes, room);
    if (tokens > room) {
      break;
    }
    taken.bytes += piece.bytes.size();
    taken.tokens += tokens;
  }
  return taken;
}

std::size_t bytes_of_first_tokens(Piece piece, std::size_t tokens) {
  if (piece.malformed) {
    return tokens;
  }
  auto sizes = token_sizes(piece.bytes, tokens);
  sizes.resize(tokens);
  return std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
}

}  // namespace

std::size_t count(std::string_view text) {
  return take_pieces(text, std::numeric_limits<std::size_t>::max()).tokens;
}

bool fits(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) {
    return true;
  }
  return text.size() <= limit * longest_token && take_pieces(text, limit).bytes == text.size();
}

std::string_view prefix(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) {
    return text;
  }
  text = utf8::prefix(text, limit * longest_token);
  const Progress taken = take_pieces(text, limit);
  if (taken.bytes == text.size()) {
    return text;
  }
  const Piece next = first_piece(text.substr(taken.bytes));
  text = utf8::prefix(text, taken.bytes + bytes_of_first_tokens(next, limit - taken.tokens));
  // A cut can change how the text before it splits and merges.
  for (std::size_t step = 1; !fits(text, limit); step *= 2) {
    text = utf8::prefix(text, text.size() - std::min(step, text.size()));
  }
  return text;
}

}  // namespace weir::tokens
