#include "weir/results/room.hpp"

#include <algorithm>

#include "weir/base/byte_mask.hpp"
#include "weir/base/utf8.hpp"
#include "weir/json/escape.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::results {
namespace {

std::size_t escaped_size(std::string_view text) {
  return json::quoted_size(text) - 2;
}

std::size_t minus(std::size_t have, std::size_t used) {
  return have - std::min(have, used);
}

std::string_view last_bytes(std::string_view text, std::size_t bytes) {
  text.remove_prefix(minus(text.size(), bytes));
  while (!text.empty() && utf8::is_continuation(text.front())) {
    text.remove_prefix(1);
  }
  return text;
}

std::string_view first_lines(std::string_view text, std::size_t line_breaks) {
  std::size_t end = 0;
  for (std::size_t seen = 0; seen < line_breaks; ++seen) {
    end = text.find('\n', end);
    if (end == std::string_view::npos) {
      return text;
    }
    ++end;
  }
  return text.substr(0, text.find('\n', end));
}

}  // namespace

Room Room::of(const Budget& budget, bool is_error) {
  const std::size_t cap = is_error ? std::min(budget.bytes, budget.error_bytes) : budget.bytes;
  return {.tokens = std::max(budget.tokens, smallest_budget.tokens),
          .bytes = std::max(cap, smallest_budget.bytes),
          .line_breaks = std::max(budget.lines, smallest_budget.lines) - 1};
}

bool Room::holds(std::string_view text) const {
  return text.size() <= bytes && tokens::fits(text, tokens) && escaped_size(text) <= bytes &&
         byte_mask::count_line_breaks(text) <= line_breaks;
}

std::string_view Room::prefix(std::string_view text) const {
  text = first_lines(tokens::prefix(utf8::prefix(text, bytes), tokens), line_breaks);
  for (std::size_t size = escaped_size(text); size > bytes; size = escaped_size(text)) {
    text = utf8::prefix(text, text.size() * bytes / size);
  }
  return text;
}

std::string_view Room::suffix(std::string_view text) const {
  constexpr std::size_t bytes_per_token = 8;
  text = last_bytes(text, std::min(tokens, bytes / bytes_per_token) * bytes_per_token);
  while (!holds(text)) {
    text = last_bytes(text, text.size() * 7 / 8);
  }
  return text;
}

Room Room::after(std::string_view text) const {
  return less(room_for(text));
}

Room Room::less(const Room& used) const {
  return {.tokens = minus(tokens, used.tokens),
          .bytes = minus(bytes, used.bytes),
          .line_breaks = minus(line_breaks, used.line_breaks)};
}

Room Room::share(std::size_t numerator, std::size_t denominator) const {
  const auto of = [&](std::size_t whole) {
    return (whole / denominator * numerator) +
           (((whole % denominator * numerator) + denominator - 1) / denominator);
  };
  return {.tokens = of(tokens), .bytes = of(bytes), .line_breaks = of(line_breaks)};
}

Room Room::at_most(std::size_t most_tokens) const {
  return {.tokens = std::min(tokens, most_tokens), .bytes = bytes, .line_breaks = line_breaks};
}

bool Room::covers(const Room& used) const {
  return used.tokens <= tokens && used.bytes <= bytes && used.line_breaks <= line_breaks;
}

std::size_t Room::most_that_fit(std::size_t most,
                                const std::function<std::string(std::size_t)>& render) const {
  // Every item takes a token at least. Trying them all first matters: a whole list needs no notes on gaps.
  std::size_t high = std::min(most, tokens);
  std::size_t low = 0;
  for (std::size_t tried = high; low < high; tried = high - ((high - low) / 2)) {
    if (holds(render(tried))) {
      low = tried;
    } else {
      high = tried - 1;
    }
  }
  return low;
}

Room room_for(std::string_view text) {
  return {.tokens = tokens::count(text),
          .bytes = escaped_size(text),
          .line_breaks = byte_mask::count_line_breaks(text)};
}

}  // namespace weir::results
