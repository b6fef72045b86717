// Byte-pair merging of one piece, in time and memory that are linear in its size.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace weir::tokens {

/// The sizes in bytes of the piece's tokens. It may stop early once there are more than `limit`.
std::vector<std::uint8_t> token_sizes(std::string_view piece, std::size_t limit);

/// How many `token_sizes` would give.
std::size_t count_tokens(std::string_view piece, std::size_t limit);

}  // namespace weir::tokens
