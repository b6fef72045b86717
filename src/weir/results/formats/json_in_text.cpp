// Finds where JSON values lie by their brackets alone; the parser then checks them.
#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/results/formats/readers.hpp"
#include "weir/results/formats/remarks.hpp"

namespace weir::results::formats {
namespace {

constexpr std::size_t npos = std::string_view::npos;

std::size_t closing_quote(std::string_view text, std::size_t opening) {
  std::size_t at = text.find('"', opening + 1);
  while (at != npos && (at - text.find_last_not_of('\\', at - 1)) % 2 == 0) {
    at = text.find('"', at + 1);
  }
  return at;
}

/// The size of the array or object that `text` starts with; 0 if there is none.
std::size_t container_size(std::string_view text) {
  if (!text.starts_with('{') && !text.starts_with('[')) {
    return 0;
  }
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      at = closing_quote(text, at);
      if (at == npos) {
        break;
      }
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if ((c == '}' || c == ']') && --depth == 0) {
      return at + 1;
    }
  }
  return 0;
}

std::string_view inside(std::string_view container) {
  return trim(container.substr(1, container.size() - 2));
}

/// Removes the values that `text` starts with, as long as they are of one kind.
std::vector<std::string_view> take_values(std::string_view& text) {
  std::vector<std::string_view> values;
  const char opening = text.front();
  while (text.starts_with(opening)) {
    const std::size_t size = container_size(text);
    if (size == 0) {
      break;
    }
    values.push_back(text.substr(0, size));
    text = trim(text.substr(size));
  }
  return values;
}

/// Arrays of records one after another are pages of one list.
std::string as_array(const std::vector<std::string_view>& values, std::size_t bytes) {
  const bool are_pages = std::ranges::all_of(values, [](std::string_view value) {
    return value.starts_with('[') && (inside(value).empty() || inside(value).starts_with('{'));
  });
  std::string array;
  array.reserve(bytes + values.size() + 2 + json::padding);
  array += '[';
  for (const std::string_view value : values) {
    const std::string_view elements = are_pages ? inside(value) : value;
    array += array.size() == 1 || elements.empty() ? "" : ",";
    array += elements;
  }
  array += ']';
  return array;
}

/// Rewrites what Python prints for floats that JSON lacks, and drops a comma before a closing bracket.
std::string mend(std::string_view text) {
  std::string mended;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with('"')) {
      const std::size_t closing = closing_quote(rest, 0);
      mended += rest.substr(0, closing + 1);
      at += closing;
    } else if (rest.starts_with("NaN") || rest.starts_with("Infinity")) {
      mended += rest.starts_with('N') ? "null" : "9e999";
      at += rest.starts_with('N') ? 2 : 7;
    } else if (!rest.starts_with(',') || trim(rest.substr(1)).substr(0, 1).find_first_of("]}") != 0) {
      mended += rest.front();
    }
  }
  return mended;
}

/// Every string in `text` must be closed.
std::optional<Data> parse_leniently(std::string text, Format format) {
  text.reserve(text.size() + json::padding);
  const auto shared = std::make_shared<const std::string>(std::move(text));
  if (auto document = json::Document::parse(shared)) {
    return Data{.document = *std::move(document), .format = format};
  }
  auto data = parse_data(mend(*shared), format);
  if (data) {
    data->notes.emplace_back(
        "Not strict JSON: NaN is read as null, Infinity as 9e999, and a trailing comma as nothing.");
  }
  return data;
}

bool ends_a_sentence(std::string_view before) {
  const std::string_view words = trim(before);
  return words.empty() || before.find_first_of("\r\n", before.find_last_not_of(" \t\r\n")) != npos ||
         words.ends_with(':') || words.ends_with('.') || words.ends_with('>') || words.ends_with("：") ||
         words.ends_with("。");
}

/// Records after a stray line would be missing from every count.
bool holds_more_records(std::string_view after) {
  return contains(after, "\n{") || contains(after, "\n[{");
}

std::optional<Data> read_at(std::string_view text, std::size_t start) {
  const std::string_view before = text.substr(0, start);
  if (!ends_a_sentence(before) || !are_remarks(before, {}, text.size())) {
    return std::nullopt;
  }
  std::string_view after = text.substr(start);
  const auto values = take_values(after);
  const std::size_t bytes = text.size() - before.size() - after.size();
  if (values.empty() || !are_remarks(before, after, bytes) || holds_more_records(after)) {
    return std::nullopt;
  }
  if (values.size() > 1) {
    return surround(parse_leniently(as_array(values, bytes), Format::json_lines), before, after);
  }
  const bool is_bare = trim(before).empty() && after.empty();
  if (!is_bare && bytes * 3 < text.size()) {
    return std::nullopt;
  }
  return surround(
      parse_leniently(std::string(values.front()), is_bare ? Format::json : Format::embedded_json), before,
      after);
}

}  // namespace

std::optional<Data> read_json_in_text(std::string_view text) {
  // A failed attempt may have read the whole text.
  constexpr int max_attempts = 4;
  const std::string_view head = text.substr(0, max_surrounding);
  int attempts = 0;
  for (std::size_t at = head.find_first_of("{["); at != npos && attempts < max_attempts;
       at = head.find_first_of("{[", at + 1)) {
    const std::size_t next = text.find_first_not_of(" \t\r\n", at + 1);
    const std::string_view may_follow = text[at] == '{' ? "\"}" : "\"{[]-0123456789tfn";
    if (next == npos || !contains(may_follow, text.substr(next, 1))) {
      continue;
    }
    if (auto data = read_at(text, at)) {
      return data;
    }
    ++attempts;
  }
  return std::nullopt;
}

}  // namespace weir::results::formats
