// Splits a block of ASCII with one bit for each byte and next to no branches: those of a byte-wise matcher
// are mispredicted about once a piece.
#include <bit>

#include "weir/base/byte_mask.hpp"
#include "weir/tokens/split.hpp"
#include "weir/tokens/tables.hpp"

namespace weir::tokens {
namespace {

using byte_mask::between;
using byte_mask::Bytes;
using byte_mask::equal;
using byte_mask::Mask;
using byte_mask::where;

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
