#include "weir/results/records/clip.hpp"

#include <algorithm>
#include <iterator>

#include "weir/base/utf8.hpp"
#include "weir/json/escape.hpp"

namespace weir::results::records {
namespace {

/// The marker costs about as much as this many bytes of text, so a shorter tail is kept.
constexpr std::size_t slack = 16;
/// What is left for an element when its array has used up the width.
constexpr std::size_t least_width = 32;
/// An element with no spaces in it, up to this size, may be an identifier.
constexpr std::size_t longest_word = 256;

/// Chinese takes three bytes for a character, and would be cut to a few words.
std::size_t least_bytes(std::string_view text, std::size_t width) {
  std::size_t size = 0;
  for (std::size_t left = std::min(width, least_width); size < text.size(); ++size) {
    if (!utf8::is_continuation(text[size]) && left-- == 0) {
      break;
    }
  }
  return size;
}

/// A line's end is the best place to cut, if that leaves something to read. Next best is a word's end.
std::string_view beginning(std::string_view text, std::size_t width) {
  const std::size_t least = least_bytes(text, width);
  const std::string_view kept = utf8::prefix(text, std::max(width, least));
  if (text.size() - kept.size() <= slack) {
    return text;
  }
  const std::size_t line_end = kept.find_first_of("\r\n", width / 4);
  if (line_end != std::string_view::npos) {
    return kept.substr(0, line_end);
  }
  const std::size_t word_end = text.rfind(' ', kept.size());
  const bool is_near = word_end != std::string_view::npos && word_end >= std::max(width - width / 5, least);
  return is_near ? kept.substr(0, word_end) : kept;
}

bool is_word(json::Value value) {
  return value.is_string() && value.raw().size() <= longest_word &&
         std::ranges::all_of(value.raw(), [](unsigned char c) { return c > ' ' && c < 0x80; });
}

void append_string(std::string& out, json::Value value, std::size_t width) {
  const std::string text = value.string();
  const std::string_view kept = beginning(text, width);
  json::append_quoted(out, kept);
  if (kept.size() < text.size()) {
    out.pop_back();
    out += marker_for_count(utf8::length(std::string_view(text).substr(kept.size())));
    out += '"';
  }
}

template <class Values>
void append_items(std::string& out, const Values& values, std::size_t width, bool as_members) {
  const std::size_t start = out.size();
  out += as_members ? '{' : '[';
  for (auto item = values.begin(); item != values.end(); ++item) {
    const std::size_t used = out.size() - start;
    if (item != values.begin()) {
      out += ',';
      if (used >= width) {
        out += '"';
        out += marker_for_count(std::distance(item, values.end()));
        out += as_members ? "\":null" : "\"";
        break;
      }
    }
    if (as_members) {
      json::append_quoted(out, (*item).key());
      out += ':';
    }
    append_clipped(out, *item,
                   is_word(*item) ? unclipped : std::max(width - std::min(used, width), least_width));
  }
  out += as_members ? '}' : ']';
}

}  // namespace

std::string marker_for_count(std::size_t left_out) {
  return fmt::format("{}{}]", clip_marker, left_out);
}

void append_clipped(std::string& out, json::Value value, std::size_t width) {
  if (!value) {
    out += "null";
  } else if (value.is_array() || value.is_object()) {
    append_items(out, value, width, value.is_object());
  } else if (value.is_string() &&
             (value.raw().size() > width || value.raw().find('\\') != std::string_view::npos)) {
    // Quoting anew also turns \u4e2d into the character, at a fifth of the tokens.
    append_string(out, value, width);
  } else {
    out += value.raw();
  }
}

void append_clipped(std::string& out, std::span<const json::Value> values, std::size_t width) {
  append_items(out, values, width, false);
}

}  // namespace weir::results::records
