// Splits a block of ASCII with one bit for each byte and next to no branches: those of a byte-wise matcher
// are mispredicted about once a piece.
#include <bit>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "weir/tokens/split.hpp"
#include "weir/tokens/tables.hpp"

namespace weir::tokens {
namespace {

using Mask = std::uint64_t;
using Bytes = signed char __attribute__((vector_size(16)));

Mask top_bits(Bytes bytes) {
#ifdef __SSE2__
  return static_cast<unsigned>(_mm_movemask_epi8(std::bit_cast<__m128i>(bytes)));
#else
  const auto gather = [](Mask word) { return (word & 0x8080808080808080) * 0x0002040810204081 >> 56U; };
  const auto words = std::bit_cast<std::array<Mask, 2> >(bytes);
  return gather(words[0]) | gather(words[1]) << 8U;
#endif
}

template <class Test>
Mask where(const char* block, Test test) {
  const auto part = [&](unsigned at) { return top_bits(test(load<Bytes>(block + at))) << at; };
  return part(0) | part(16) | part(32) | part(48);
}

Mask between(const char* block, signed char low, signed char high) {
  return where(block, [&](Bytes bytes) { return (bytes >= low) & (bytes <= high); });
}

Mask equal(const char* block, signed char byte) {
  return where(block, [&](Bytes bytes) { return bytes == byte; });
}

Mask after(Mask bytes) {
  return bytes << 1U;
}

Mask before(Mask bytes) {
  return bytes >> 1U;
}

Mask run_starts(Mask bytes) {
  return bytes & ~after(bytes);
}

/// From each seed to the end of its run of `bytes`.
Mask spread_forward(Mask seeds, Mask bytes) {
  return (((seeds + bytes) ^ bytes) | seeds) & bytes;
}

Mask spread_back(Mask seeds, Mask bytes) {
  Mask reached = 0;
  for (; seeds != 0; seeds = before(seeds) & bytes) {
    reached |= seeds;
  }
  return reached;
}

Mask every_third(Mask digits) {
  Mask starts = run_starts(digits);
  Mask unbroken = digits & digits << 1U & digits << 2U & digits << 3U;
  for (unsigned distance = 3; distance < block_bytes; distance *= 2) {
    starts |= starts << distance & unbroken;
    unbroken &= unbroken << distance;
  }
  return starts;
}

}  // namespace

std::uint64_t piece_ends(const char* block) {
  const Mask beyond_ascii = where(block, [](Bytes bytes) { return bytes; });
  if ((beyond_ascii & 3U) != 0) {
    return 0;
  }
  const Mask upper = between(block, 'A', 'Z');
  const Mask lower = between(block, 'a', 'z');
  const Mask letters = upper | lower;
  const Mask digits = between(block, '0', '9');
  const Mask blanks = equal(block, ' ');
  const Mask all_newlines = equal(block, '\n') | equal(block, '\r');
  const Mask spaces = (blanks | between(block, '\t', '\r')) & ~all_newlines;
  const Mask all_symbols = ~(letters | digits | spaces | all_newlines);

  const Mask symbol_tails =
      spread_forward(all_newlines & after(all_symbols), all_newlines | equal(block, '/'));
  const Mask newlines = all_newlines & ~symbol_tails;
  const Mask white = spaces | newlines;

  const Mask symbol_starts = run_starts(all_symbols & ~symbol_tails) & ~after(blanks);
  const Mask word_starts = (run_starts(letters) & ~after(symbol_starts | spaces)) | (upper & after(lower));
  const Mask trailing_spaces = spaces & ~spread_back(spaces & before(newlines), spaces);
  const Mask white_starts = run_starts(white) | run_starts(trailing_spaces) | (spaces & ~before(white));
  const Mask starts = symbol_starts | word_starts | every_third(digits) | white_starts;

  // Contractions and other scripts are left out, and so is white space whose end is not in sight.
  const Mask unsure = beyond_ascii | (equal(block, '\'') & after(letters));
  const Mask solid = (unsure - 1) & ~unsure & ~white;
  return solid == 0 ? 0 : before(starts & ~Mask{0} >> std::countl_zero(solid));
}

}  // namespace weir::tokens
