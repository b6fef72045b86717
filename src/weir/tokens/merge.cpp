#include "weir/tokens/merge.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <queue>

#include "weir/tokens/tables.hpp"

namespace weir::tokens {
namespace {

constexpr std::size_t longest_short_piece = 63;
constexpr std::size_t window_bytes = 1024;

/// One bit for each byte that starts a token, and one for the end.
std::uint64_t merge_short(std::string_view piece) {
  // A rank above a position, so that the least is the leftmost of the earliest merges.
  constexpr std::uint32_t nothing = no_rank << 6U;
  std::array<std::uint32_t, longest_short_piece> merges;
  const auto size = static_cast<unsigned>(piece.size());
  std::uint64_t starts = ~std::uint64_t{0} >> (63 - size);
  const auto after = [&](unsigned at) { return at + 1 + std::countr_zero(starts >> at >> 1U); };
  const auto offer = [&](unsigned from, unsigned to) {
    merges[from] = tables.rank({&piece[from], to - from}) << 6U | from;
  };
  for (unsigned at = 0; at + 1 < size; ++at) {
    offer(at, at + 2);
  }
  for (;;) {
    std::uint32_t best = nothing;
    for (unsigned at = 0; at + 1 < size; ++at) {
      best = std::min(best, merges[at]);
    }
    if (best == nothing) {
      return starts;
    }
    const unsigned left = best & 63U;
    const unsigned right = after(left);
    const unsigned end = after(right);
    starts ^= std::uint64_t{1} << right;
    merges[left] = merges[right] = nothing;
    if (end < size) {
      offer(left, after(end));
    }
    if (left > 0) {
      offer(left - 1 - std::countl_zero(starts << (64 - left)), end);
    }
  }
}

void merge_with_heap(std::string_view bytes, std::vector<std::uint8_t>& sizes) {
  struct Part {
    Rank with_next = no_rank;
    std::uint8_t size = 1;
    std::uint8_t previous_size = 1;
  };
  constexpr unsigned position_bits = 40;
  std::vector<Part> parts(bytes.size());
  std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> merges;
  const auto offer = [&](std::size_t at) {
    Part& part = parts[at];
    const std::size_t next = at + part.size;
    part.with_next =
        next < bytes.size() ? tables.rank(bytes.substr(at, part.size + parts[next].size)) : no_rank;
    if (part.with_next != no_rank) {
      merges.push(std::uint64_t{part.with_next} << position_bits | at);
    }
  };
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    offer(at);
  }
  while (!merges.empty()) {
    const std::uint64_t rank = merges.top() >> position_bits;
    const std::size_t at = merges.top() ^ rank << position_bits;
    merges.pop();
    Part& left = parts[at];
    if (left.with_next != rank) {
      continue;
    }
    Part& right = parts[at + left.size];
    right.with_next = no_rank;
    left.size += right.size;
    if (at + left.size < bytes.size()) {
      parts[at + left.size].previous_size = left.size;
    }
    offer(at);
    if (at > 0) {
      offer(at - left.previous_size);
    }
  }
  for (std::size_t at = 0; at < bytes.size(); at += parts[at].size) {
    sizes.push_back(parts[at].size);
  }
}

// Tokens are the encoding of their text exactly when each two neighbours are the encoding of theirs. So the
// encoding of piece[0, done) extends to `end` by merging again from a token that comes out as it was.
void extend(std::string_view piece, std::size_t done, std::size_t end, std::vector<std::uint8_t>& sizes) {
  for (std::size_t redone = 4;; redone *= 2) {
    const std::size_t kept = sizes.size() - std::min(redone, sizes.size());
    const std::size_t start =
        done - std::accumulate(&sizes[kept], sizes.data() + sizes.size(), std::size_t{0});
    const std::uint8_t seam = sizes[kept];
    sizes.resize(kept);
    merge_with_heap(piece.substr(start, end - start), sizes);
    if (kept == 0 || sizes[kept] == seam) {
      return;
    }
    redone = std::max(redone, sizes.size() - kept);
    done = end;
  }
}

bool is_one_token(std::string_view piece) {
  return piece.size() == 1 || (piece.size() <= longest_token && tables.rank(piece) != no_rank);
}

}  // namespace

std::vector<std::uint8_t> token_sizes(std::string_view piece, std::size_t limit) {
  if (is_one_token(piece)) {
    return {static_cast<std::uint8_t>(piece.size())};
  }
  // What follows changes only the last few tokens before it.
  constexpr std::size_t unsettled = 64;
  std::vector<std::uint8_t> sizes;
  merge_with_heap(piece.substr(0, window_bytes), sizes);
  for (std::size_t done = window_bytes; done < piece.size(); done += window_bytes) {
    if (sizes.size() > unsettled && sizes.size() - unsettled > limit) {
      break;
    }
    extend(piece, done, std::min(done + window_bytes, piece.size()), sizes);
  }
  return sizes;
}

std::size_t count_tokens(std::string_view piece, std::size_t limit) {
  if (piece.size() > longest_short_piece) {
    return token_sizes(piece, limit).size();
  }
  return is_one_token(piece) ? 1 : std::popcount(merge_short(piece)) - 1;
}

}  // namespace weir::tokens
