#include "weir/stats/shown.hpp"

#include <algorithm>
#include <numeric>

#include "weir/base/utf8.hpp"
#include "weir/json/as_read.hpp"
#include "weir/json/escape.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::stats {
namespace {

using results::Block;

/// Each is a string, which stands for its text, or any other value, which stands for its JSON.
using Pieces = std::vector<json::Value>;

std::string_view source_of(json::Value piece) {
  return piece.is_string() ? piece.escaped() : piece.raw();
}

std::size_t bytes_of(const Pieces& pieces) {
  return std::transform_reduce(pieces.begin(), pieces.end(), std::size_t{0}, std::plus(),
                               [](json::Value piece) { return source_of(piece).size(); });
}

/// The nearest place at or before `at` that is inside neither a character nor an escape.
std::size_t boundary(std::string_view source, std::size_t at) {
  constexpr std::size_t longest_escape = 6;
  if (at >= source.size()) {
    return source.size();
  }
  const std::size_t from = at - std::min(at, longest_escape);
  const std::size_t backslash = source.substr(from, at - from).find('\\');
  // The first of a run of backslashes always starts an escape.
  return backslash == std::string_view::npos ? utf8::prefix(source, at).size()
                                             : source.find_last_not_of('\\', from + backslash) + 1;
}

std::size_t count_part(json::Value piece, std::size_t from, std::size_t to) {
  const std::string_view source = source_of(piece);
  if (!piece.is_string() && from == 0 && to >= source.size()) {
    return tokens::count(json::as_read(piece));
  }
  const std::size_t begin = boundary(source, from);
  const std::string_view part = source.substr(begin, std::max(boundary(source, to), begin) - begin);
  return piece.is_string() ? tokens::count(json::unescape(part)) : tokens::count(part);
}

std::size_t count_pieces(const Pieces& pieces, std::size_t exact_bytes) {
  constexpr std::size_t samples = 128;
  const std::size_t bytes = bytes_of(pieces);
  const bool is_sampled = bytes > exact_bytes;
  // The pieces are one text here, of which the first `width` bytes of every `stride` are counted.
  const std::size_t stride = is_sampled ? bytes / samples + 1 : bytes + 1;
  const std::size_t width = is_sampled ? exact_bytes / samples / 2 : stride;
  std::size_t counted = 0;
  std::size_t start = 0;
  for (const json::Value piece : pieces) {
    const std::size_t end = start + source_of(piece).size();
    for (std::size_t sample = start / stride * stride; sample < end; sample += stride) {
      if (sample + width > start) {
        counted += count_part(piece, std::max(sample, start) - start, sample + width - start);
      }
    }
    start = end;
  }
  return counted * stride / width;
}

}  // namespace

Halves shown_tokens(const results::Layout& layout, json::Value message, std::size_t exact_bytes) {
  Pieces text;
  for (const Block& block : blocks_of(layout, message)) {
    if (block.kind != Block::Kind::binary) {
      text.push_back(block.kind == Block::Kind::text ? block.text : block.whole);
    }
  }
  const json::Value structured = layout.structured.empty() ? json::Value() : message[layout.structured];
  const auto [smaller, larger] = std::minmax(
      {count_pieces(text, exact_bytes), structured.is_null() ? 0 : count_pieces({structured}, exact_bytes)});
  return {.larger = larger, .smaller = smaller};
}

}  // namespace weir::stats
