// Servers written in Python often print their rows with `str()`. This respells that as JSON, token by token;
// the parser then checks the structure.
#include <algorithm>
#include <array>
#include <charconv>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/formats/readers.hpp"

namespace weir::results::formats {
namespace {

constexpr std::size_t npos = std::string_view::npos;

bool is_quote(char c) {
  return c == '\'' || c == '"';
}

/// Removes the escape that `text` starts with, after its backslash. False if `repr` writes none like it.
bool take_escape(std::string_view& text, std::string& out) {
  constexpr std::string_view letters = "nrt\\'\"";
  constexpr std::string_view meanings = "\n\r\t\\'\"";
  if (const std::size_t at = letters.find(text.front()); at != npos) {
    out += meanings[at];
    text.remove_prefix(1);
    return true;
  }
  const std::size_t size = text.front() == 'x' ? 2 : text.front() == 'u' ? 4 : text.front() == 'U' ? 8 : 0;
  const std::string_view digits = text.substr(1, size);
  std::uint32_t code_point = 0;
  if (size == 0 || digits.size() < size ||
      std::from_chars(digits.begin(), digits.end(), code_point, 16).ptr != digits.end() ||
      code_point > 0x10FFFF) {
    return false;
  }
  utf8::append(out, code_point);
  text.remove_prefix(1 + size);
  return true;
}

std::optional<std::string> take_string(std::string_view& text) {
  const char quote = text.front();
  std::string decoded;
  for (text.remove_prefix(1); !text.empty();) {
    const char c = text.front();
    text.remove_prefix(1);
    if (c == quote) {
      return decoded;
    }
    if (c != '\\') {
      decoded += c;
    } else if (text.empty() || !take_escape(text, decoded)) {
      break;
    }
  }
  return std::nullopt;
}

/// `datetime.date(2026, 1, 5)` is spelled as ISO 8601 has it, so that it sorts. Nothing if it has a zone.
std::optional<std::string> iso_date(std::string_view arguments) {
  constexpr std::array<std::string_view, 7> before = {"", "-", "-", " ", ":", ":", "."};
  const auto parts = split(arguments, ',');
  if (parts.size() > before.size() || arguments.find_first_not_of("0123456789, ") != npos) {
    return std::nullopt;
  }
  std::string date;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    date += fmt::format("{}{:0>{}}", before[i], trim(parts[i]), i == before.size() - 1 ? 6 : 2);
  }
  return parts.size() == 5 ? date + ":00" : date;
}

/// A call such as `Decimal('2.50')` or `UUID('…')` is its one string; any other stays as it is written.
std::optional<std::string> take_call(std::string_view name, std::string_view& text) {
  const std::string_view whole = text;
  std::size_t depth = 0;
  do {
    if (text.empty()) {
      return std::nullopt;
    }
    if (!is_quote(text.front())) {
      depth += static_cast<int>(text.front() == '(') - static_cast<int>(text.front() == ')');
      text.remove_prefix(1);
    } else if (!take_string(text)) {
      return std::nullopt;
    }
  } while (depth > 0);
  const std::string_view arguments = whole.substr(1, whole.size() - text.size() - 2);
  std::string_view rest = arguments;
  if (const auto only = !rest.empty() && is_quote(rest.front()) ? take_string(rest) : std::nullopt;
      only && rest.empty()) {
    return name == "Decimal" && json::is_number(*only) ? *only : json::quote(*only);
  }
  const auto date = name.starts_with("datetime.date") ? iso_date(arguments) : std::nullopt;
  return json::quote(date.value_or(fmt::format("{}({})", name, arguments)));
}

/// The JSON for the word, number or call that `text` starts with.
std::optional<std::string> take_word(std::string_view& text) {
  const auto is_part = [](char c) { return is_alnum(c) || c == '_' || c == '.' || c == '+' || c == '-'; };
  const std::string_view word = text.substr(0, std::ranges::find_if_not(text, is_part) - text.begin());
  text.remove_prefix(word.size());
  if (word.empty()) {
    return std::nullopt;
  }
  if (text.starts_with('(')) {
    return take_call(word, text);
  }
  return word == "None" || word == "nan"     ? "null"
         : word == "True" || word == "False" ? to_lower(word)
                                             : std::string(word);
}

}  // namespace

std::optional<Data> read_python(std::string_view text) {
  text = trim(text);
  if (!text.starts_with("[{'") && !text.starts_with("{'") && !text.starts_with("[(")) {
    return std::nullopt;
  }
  std::string out;
  while (!text.empty()) {
    const char c = text.front();
    if (is_space(c) || contains("[]{}(),:", {&c, 1})) {
      // A tuple of one ends in a comma.
      out += text.starts_with(",)") ? ' ' : c == '(' ? '[' : c == ')' ? ']' : c;
      text.remove_prefix(1);
    } else if (const auto value = is_quote(c) ? take_string(text) : take_word(text)) {
      out += is_quote(c) ? json::quote(*value) : *value;
    } else {
      return std::nullopt;
    }
  }
  return parse_data(std::move(out), Format::python);
}

}  // namespace weir::results::formats
