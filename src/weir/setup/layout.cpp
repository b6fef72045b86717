#include "weir/setup/layout.hpp"

#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/json/escape.hpp"

namespace weir::setup {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::size_t first_of(std::string_view text, std::string_view characters, std::size_t from) {
  return std::min(text.find_first_of(characters, from), text.size());
}

std::size_t skip_blanks(std::string_view text, std::size_t at) {
  return std::min(text.find_first_not_of(" \t", at), text.size());
}

bool is_at(std::string_view text, std::size_t at, std::string_view characters) {
  return at < text.size() && contains(characters, text.substr(at, 1));
}

/// `at` itself if no comment starts there.
std::size_t skip_comment(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  if (rest.starts_with("/*")) {
    return at + std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  }
  return rest.starts_with("//") || rest.starts_with('#') ? first_of(text, "\r\n", at) : at;
}

std::size_t skip_string(std::string_view text, std::size_t at) {
  const char quote = text[at];
  const std::string triple(3, quote);
  const std::string_view closer =
      std::string_view(triple).substr(0, text.substr(at).starts_with(triple) ? 3 : 1);
  for (at += closer.size(); at < text.size() && !text.substr(at).starts_with(closer); ++at) {
    at += quote == '"' && text[at] == '\\' ? 1 : 0;
  }
  // A long string may end in quotes of its own.
  return std::min(closer.size() == 3 ? text.find_first_not_of(quote, at) : at + 1, text.size());
}

std::size_t skip_value(std::string_view text, std::size_t at) {
  if (!is_at(text, at, "\"'[{")) {
    const std::string_view bare = text.substr(at, first_of(text, ",]}#/\r\n", at) - at);
    return at + trim(bare).size();
  }
  int depth = 0;
  do {
    at = skip_space(text, at);
    depth += (is_at(text, at, "[{") ? 1 : 0) - (is_at(text, at, "]}") ? 1 : 0);
    at = is_at(text, at, "\"'") ? skip_string(text, at) : std::min(at + 1, text.size());
  } while (depth > 0 && at < text.size());
  return at;
}

/// Reads the dotted keys at the item's beginning, and gives the offset of what follows them.
std::size_t read_keys(std::string_view text, std::size_t at, Item& item) {
  while (true) {
    item.last_key = at = skip_blanks(text, at);
    const bool is_quoted = is_at(text, at, "\"'");
    const std::size_t end = is_quoted ? skip_string(text, at) : first_of(text, " \t.=]", at);
    const std::string_view key = is_quoted ? text.substr(at + 1, end - at - 2) : text.substr(at, end - at);
    item.keys.push_back(is_at(text, at, "\"") ? json::unescape(key) : std::string(key));
    at = skip_space(text, end);
    if (!is_at(text, at++, ".")) {
      return std::min(at, text.size());
    }
  }
}

void read_value(std::string_view text, std::size_t at, Item& item) {
  item.value = skip_space(text, at);
  item.end = skip_value(text, item.value);
  const std::size_t next = skip_space(text, item.end);
  item.after_comma = is_at(text, next, ",") ? next + 1 : item.end;
  const std::size_t comment = skip_blanks(text, item.after_comma);
  const std::size_t comment_end = skip_comment(text, comment);
  item.tail = comment_end > comment && is_at(text, comment_end, "\r\n") ? comment_end : item.after_comma;
}

}  // namespace

std::size_t skip_space(std::string_view text, std::size_t at) {
  at += at == 0 && text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  for (std::size_t before = text.size(); at != before && at < text.size();) {
    before = at;
    at = is_space(text[at]) ? at + 1 : skip_comment(text, at);
  }
  return at;
}

std::vector<Item> items_in(std::string_view text, std::size_t open) {
  std::vector<Item> items;
  for (std::size_t lead = open + 1;; lead = items.back().tail) {
    Item item{.lead = lead, .begin = skip_space(text, lead)};
    if (item.begin == text.size() || is_at(text, item.begin, "]}")) {
      return items;
    }
    read_value(text, text[open] == '{' ? read_keys(text, item.begin, item) : item.begin, item);
    items.push_back(std::move(item));
  }
}

std::vector<Item> statements_in(std::string_view text) {
  std::vector<Item> statements;
  Path table;
  for (std::size_t lead = 0; skip_space(text, lead) < text.size(); lead = statements.back().tail) {
    Item item{.lead = lead, .begin = skip_space(text, lead)};
    item.is_table_header = text[item.begin] == '[';
    if (item.is_table_header) {
      read_keys(text, text.find_first_not_of('[', item.begin), item);
      table = item.keys;
    } else {
      item.keys = table;
    }
    read_value(text, item.is_table_header ? item.begin : read_keys(text, item.begin, item), item);
    statements.push_back(std::move(item));
  }
  return statements;
}

}  // namespace weir::setup
