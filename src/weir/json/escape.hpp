// Between text and its JSON spelling. Lone surrogates survive the round trip, as WTF-8 in between.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace weir::json {

/// Decodes the inside of a JSON string.
std::string unescape(std::string_view escaped);

/// The offset of the first backslash in JSON text that starts no escape, or npos.
std::size_t find_bad_escape(std::string_view text);

/// `text` as a JSON string, with its quotes. Only what must be escaped is.
std::string quote(std::string_view text);
void append_quoted(std::string& out, std::string_view text);
/// The size of `quote(text)`.
std::size_t quoted_size(std::string_view text);

/// Appends valid JSON text without the white space between its tokens.
void append_compact(std::string& out, std::string_view text);

/// Strict: a lone surrogate is not.
bool is_utf8(std::string_view text);

/// Whether `text` is a number by JSON's grammar: `007`, `1.` and `+1` are not.
bool is_number(std::string_view text);

}  // namespace weir::json
