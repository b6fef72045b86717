#include "weir/tokens/counter.hpp"

#include <algorithm>
#include <numeric>

#include "weir/base/utf8.hpp"
#include "weir/tokens/merge.hpp"
#include "weir/tokens/piece_cache.hpp"
#include "weir/tokens/split.hpp"
#include "weir/tokens/tables.hpp"

namespace weir::tokens {
namespace {

/// Takes the pieces of a text for as long as they fit in a limit.
class Counter {
public:
  Counter(std::string_view text, std::size_t limit)
      : rest_(text), room_(limit), cache_(std::min(text.size() / 4, limit)) {
    while (!rest_.empty() && take_next()) {
    }
  }

  std::string_view rest() const { return rest_; }
  std::size_t room() const { return room_; }

private:
  bool take_next() {
    if (rest_.size() >= block_bytes + PieceCache::overread) {
      if (const std::uint64_t ends = piece_ends(rest_.data()); ends != 0) {
        return take_block(ends);
      }
    }
    const Piece piece = first_piece(rest_);
    return piece.malformed ? take(piece.bytes.size(), piece.bytes.size()) : take_parts(piece.bytes);
  }

  bool take_block(std::uint64_t ends) {
    for (std::size_t start = 0; ends != 0; ends &= ends - 1) {
      const std::size_t end = std::countr_zero(ends) + 1;
      if (!take(end - start, cache_.count({rest_.data(), end - start}))) {
        return false;
      }
      start = end;
    }
    return true;
  }

  bool take_parts(std::string_view piece) {
    while (!piece.empty()) {
      const std::string_view part = piece.substr(0, tables.first_part_size(piece));
      const bool cached = part.size() <= longest_token && part.size() + PieceCache::overread <= rest_.size();
      if (!take(part.size(), cached ? cache_.count(part) : count_tokens(part, room_))) {
        return false;
      }
      piece.remove_prefix(part.size());
    }
    return true;
  }

  bool take(std::size_t bytes, std::size_t tokens) {
    if (tokens > room_) {
      return false;
    }
    rest_.remove_prefix(bytes);
    room_ -= tokens;
    return true;
  }

  std::string_view rest_;
  std::size_t room_;
  PieceCache cache_;
};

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
  // No text has more tokens than bytes.
  return text.size() - Counter(text, text.size()).room();
}

bool fits(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) {
    return true;
  }
  return text.size() <= limit * longest_token && Counter(text, limit).rest().empty();
}

std::string_view prefix(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) {
    return text;
  }
  text = utf8::prefix(text, limit * longest_token);
  const Counter counter(text, limit);
  if (counter.rest().empty()) {
    return text;
  }
  const std::size_t taken = text.size() - counter.rest().size();
  text = utf8::prefix(text, taken + bytes_of_first_tokens(first_piece(counter.rest()), counter.room()));
  // A cut can change how the text before it splits and merges.
  for (std::size_t step = 1; !fits(text, limit); step *= 2) {
    text = utf8::prefix(text, text.size() - std::min(step, text.size()));
  }
  return text;
}

}  // namespace weir::tokens
