#include "weir/tokens/split.hpp"

#include <array>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/tokens/tables.hpp"

namespace weir::tokens {
namespace {

constexpr unsigned stray_byte = 1U << 8U;
constexpr unsigned caseless = kind::uncased | kind::mark;
constexpr unsigned letter = kind::upper | kind::lower | caseless;
constexpr unsigned punctuation = kind::symbol | kind::mark;

struct Character {
  /// Zero at the end of the text.
  unsigned kind;
  unsigned size;
};

constexpr Character stray{.kind = kind::symbol | stray_byte, .size = 1};

template <unsigned size>
Character decode(const char* at, const char* end) {
  constexpr std::array<char32_t, 5> smallest = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<std::uint8_t>(*at);
  if (size > end - at) {
    return stray;
  }
  char32_t code_point = lead & 0x7FU >> size;
  for (unsigned index = 1; index < size; ++index) {
    if (!utf8::is_continuation(at[index])) {
      return stray;
    }
    code_point = code_point << 6U | (at[index] & 0x3FU);
  }
  const bool surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
  if (code_point < smallest[size] || code_point > 0x10FFFF || surrogate) {
    return stray;
  }
  return {.kind = tables.kind_of(code_point), .size = size};
}

Character decode(const char* at, const char* end) {
  const auto lead = static_cast<std::uint8_t>(*at);
  if (lead >= 0xF0) {
    return lead < 0xF8 ? decode<4>(at, end) : stray;
  }
  if (lead >= 0xE0) {
    return decode<3>(at, end);
  }
  return lead >= 0xC0 ? decode<2>(at, end) : stray;
}

class Matcher {
public:
  explicit Matcher(std::string_view text) : start_(text.data()), end_(start_ + text.size()) {
    move_to(start_);
  }

  Piece match() {
    const char* piece_end = find_end();
    return {.bytes = {start_, piece_end}, .malformed = (passed_ & stray_byte) != 0};
  }

private:
  bool is(unsigned kinds) const { return (next_.kind & kinds) != 0; }

  [[gnu::always_inline]] void move_to(const char* at) {
    at_ = at;
    if (at == end_) {
      next_ = {};
    } else if (const auto byte = static_cast<std::uint8_t>(*at); byte < 0x80) {
      next_ = {.kind = tables.kind_blocks[0][byte], .size = 1};
    } else {
      next_ = decode(at, end_);
    }
  }

  [[gnu::always_inline]] void advance() {
    passed_ |= next_.kind;
    move_to(at_ + next_.size);
  }

  void skip(unsigned kinds) {
    while (is(kinds)) {
      advance();
    }
  }

  const char* find_end() {
    if (is(letter)) {
      return word_end();
    }
    const unsigned first = next_.kind;
    advance();
    if (first == kind::number) {
      for (int digits = 1; digits < 3 && is(kind::number); ++digits) {
        advance();
      }
      return at_;
    }
    if (first != kind::newline && is(letter)) {
      return word_end();
    }
    if ((first & kind::symbol) != 0 || (*start_ == ' ' && is(kind::symbol))) {
      return punctuation_end();
    }
    return space_end(first);
  }

  const char* word_end() {
    const char* after_caseless = nullptr;
    while (is(kind::upper | caseless)) {
      const bool ends_tail = is(caseless);
      advance();
      after_caseless = ends_tail ? at_ : after_caseless;
    }
    if (!is(kind::lower) && after_caseless != nullptr) {
      return contraction_end(after_caseless);
    }
    skip(kind::lower | caseless);
    return contraction_end(at_);
  }

  const char* contraction_end(const char* at) const {
    if (at == end_ || *at != '\'') {
      return at;
    }
    // U+017F, the long s, is an s when case is ignored.
    for (const std::string_view ending : {"s", "t", "re", "ve", "m", "ll", "d", "\u017F"}) {
      if (equals_ignoring_case(std::string_view(at + 1, end_).substr(0, ending.size()), ending)) {
        return at + 1 + ending.size();
      }
    }
    return at;
  }

  const char* punctuation_end() {
    skip(punctuation);
    while (is(kind::newline) || (is(kind::symbol) && *at_ == '/')) {
      advance();
    }
    return at_;
  }

  const char* space_end(unsigned first) {
    const char* after_newline = first == kind::newline ? at_ : nullptr;
    const char* last = start_;
    while (is(kind::space | kind::newline)) {
      last = at_;
      after_newline = is(kind::newline) ? at_ + 1 : after_newline;
      advance();
    }
    if (after_newline != nullptr) {
      return after_newline;
    }
    // The last of several spaces goes with what follows.
    return at_ == end_ || last == start_ ? at_ : last;
  }

  const char* start_;
  const char* end_;
  const char* at_ = nullptr;
  Character next_{};
  unsigned passed_ = 0;
};

}  // namespace

Piece first_piece(std::string_view text) {
  return Matcher(text).match();
}

}  // namespace weir::tokens
