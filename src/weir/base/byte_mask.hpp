// Tests many bytes at once. A mask has one bit for each of 64.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace weir::byte_mask {

static_assert(std::endian::native == std::endian::little);

using Mask = std::uint64_t;
using Bytes = signed char __attribute__((vector_size(16)));

constexpr std::size_t block_size = 64;

inline Mask top_bits(Bytes bytes) {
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
  const auto part = [&](unsigned at) {
    Bytes bytes;
    std::memcpy(&bytes, block + at, sizeof bytes);
    return top_bits(test(bytes)) << at;
  };
  return part(0) | part(16) | part(32) | part(48);
}

inline Mask between(const char* block, signed char low, signed char high) {
  return where(block, [&](Bytes bytes) { return (bytes >= low) & (bytes <= high); });
}

inline Mask equal(const char* block, signed char byte) {
  return where(block, [&](Bytes bytes) { return bytes == byte; });
}

/// Several times as quick as `std::count_if`, whose wide counter keeps few bytes in a vector.
template <class Test>
std::size_t count_if(std::string_view text, Test test) {
  constexpr std::size_t most_in_a_byte = 3 * block_size;
  std::size_t total = 0;
  for (std::size_t start = 0; start < text.size(); start += most_in_a_byte) {
    std::uint8_t count = 0;
    for (const char byte : text.substr(start, most_in_a_byte)) {
      count += test(byte) ? 1 : 0;
    }
    total += count;
  }
  return total;
}

inline std::size_t count_line_breaks(std::string_view text) {
  return count_if(text, [](char byte) { return byte == '\n'; });
}

}  // namespace weir::byte_mask
