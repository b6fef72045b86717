#include "weir/setup/editor.hpp"

#include <algorithm>
#include <ranges>
#include <span>

#include <fmt/core.h>

#include "weir/base/text.hpp"
#include "weir/json/escape.hpp"

namespace weir::setup {
namespace {

constexpr std::size_t npos = std::string::npos;

bool starts_with(std::span<const std::string> path, std::span<const std::string> prefix) {
  return prefix.size() <= path.size() && std::ranges::equal(prefix, path.first(prefix.size()));
}

/// The number of items if none starts with this key.
std::size_t index_of(const std::vector<Item>& items, const std::string& key) {
  return std::ranges::find_if(items, [&](const Item& item) { return item.keys.front() == key; }) -
         items.begin();
}

/// Of either kind, since a file may mix them; `at` itself on the first line.
std::size_t line_break_before(std::string_view text, std::size_t at) {
  const std::size_t feed = text.rfind('\n', at);
  return feed == npos ? at : feed - (text.substr(0, feed).ends_with('\r') ? 1 : 0);
}

Path parent_of(const Path& path) {
  return {path.begin(), path.end() - 1};
}

}  // namespace

Path operator/(Path path, std::string key) {
  path.push_back(std::move(key));
  return path;
}

std::string Editor::spell(json::Value value) const {
  if (!value.is_array() && !value.is_object()) {
    return value.is_string() ? json::quote(value.string()) : std::string(value.raw());
  }
  std::vector<std::string> parts;
  for (const json::Value inner : value) {
    parts.push_back(value.is_array() ? spell(inner) : assignment(inner.key(), spell(inner)));
  }
  return value.is_array() ? '[' + join(parts, ", ") + ']' : "{ " + join(parts, ", ") + " }";
}

std::string Editor::source(const Path& path) const {
  const Item item = find(path).value();
  return slice(item.value, item.end);
}

void Editor::set(const Path& path, std::string_view value, const std::string& sibling) {
  if (const auto item = find(path)) {
    text_.replace(item->value, item->end - item->value, value);
  } else if (const auto list = list_at(parent_of(path))) {
    insert(*list, std::min(index_of(list->items, sibling) + 1, list->items.size()),
           {.body = assignment(path.back(), value)});
  } else {
    // A statement of TOML's. It repeats its sibling's indentation and dotted keys.
    const Item above = find(parent_of(path) / sibling).value();
    const std::string prefix = slice(text_.rfind('\n', above.begin) + 1, above.last_key);
    text_.insert(above.tail, newline() + prefix + assignment(path.back(), value));
  }
}

void Editor::erase(const Path& path) {
  if (auto list = list_at(parent_of(path))) {
    // Dotted keys, or a repeated one, make several items.
    for (; index_of(list->items, path.back()) < list->items.size(); list = list_at(parent_of(path))) {
      remove(*list, index_of(list->items, path.back()));
    }
    return;
  }
  const std::vector<Item> statements = is_toml_ ? statements_in(text_) : std::vector<Item>();
  for (const Item& statement : statements | std::views::reverse) {
    if (starts_with(statement.keys, path)) {
      const std::size_t begin = line_break_before(text_, statement.begin);
      text_.erase(begin, statement.tail - begin);
    }
  }
}

void Editor::erase_but_comments(const Path& path) {
  if (const auto item = find(path)) {
    const std::size_t line = text_.rfind('\n', item->begin) + 1;
    const std::string start = newline() + slice(line, text_.find_first_not_of(" \t", line));
    // In TOML, what stands above a statement is not erased with it.
    const std::string above = is_toml_ ? "" : slice(item->lead, item->begin);
    std::string kept;
    for (const std::string& comment : {above, slice(item->after_comma, item->tail)}) {
      kept += trim(comment).empty() ? "" : start + std::string(trim(comment));
    }
    if (!kept.empty()) {
      end_comment_at(item->tail);
      text_.insert(item->tail, kept);
    }
  }
  erase(path);
}

std::string Editor::element_source(const Path& array, std::size_t index) const {
  const Item item = list_at(array).value().items.at(index);
  return slice(item.value, item.end);
}

void Editor::insert_element(const Path& array, std::size_t index, std::string value) {
  insert(list_at(array).value(), index, {.body = std::move(value)});
}

void Editor::erase_element(const Path& array, std::size_t index) {
  remove(list_at(array).value(), index);
}

Piece Editor::copy(const Path& member) const {
  const Item item = find(member).value();
  return {.lead = slice(item.lead, item.begin),
          .body = slice(item.begin, item.end),
          .trail = slice(item.after_comma, item.tail)};
}

void Editor::paste(const Path& object, const Piece& piece, const std::string& before) {
  const List list = list_at(object).value();
  insert(list, index_of(list.items, before), piece);
}

Piece Editor::compose(const Path& object, const std::string& key, json::Value members) const {
  const std::string lead = usual_lead(list_at(object).value());
  if (!contains(lead, "\n")) {
    return {.body = assignment(key, spell(members))};
  }
  const std::string indent = lead.substr(newline().size());
  const std::string inner = lead + indent.substr(0, indent.size() / (object.size() + 1));
  std::vector<std::string> lines;
  for (const json::Value member : members) {
    lines.push_back(inner + assignment(member.key(), spell(member)));
  }
  return {.body = assignment(key, '{' + join(lines, ",") + lead + '}')};
}

std::optional<Item> Editor::find(const Path& path) const {
  std::vector<Item> items = is_toml_ ? statements_in(text_) : items_in(text_, skip_space(text_, 0));
  for (std::span<const std::string> rest = path;;) {
    // Of repeated keys the last counts.
    const auto item = std::find_if(items.rbegin(), items.rend(), [&](const Item& candidate) {
      return !candidate.is_table_header && starts_with(rest, candidate.keys);
    });
    if (item == items.rend()) {
      return std::nullopt;
    }
    rest = rest.subspan(item->keys.size());
    if (rest.empty()) {
      return *item;
    }
    items = text_[item->value] == '{' ? items_in(text_, item->value) : std::vector<Item>();
  }
}

std::optional<Editor::List> Editor::list_at(const Path& path) const {
  const auto item = find(path);
  return item ? std::optional(List{item->value, items_in(text_, item->value)}) : std::nullopt;
}

std::string Editor::newline() const {
  return contains(text_, "\r\n") ? "\r\n" : "\n";
}

std::string Editor::usual_lead(const List& list) const {
  if (list.items.empty()) {
    return "";
  }
  const std::string lead = slice(list.items.back().lead, list.items.back().begin);
  const std::size_t line = lead.rfind('\n');
  if (line == npos) {
    return list.items.size() > 1 && lead.empty() ? "" : " ";
  }
  return newline() + lead.substr(line + 1, lead.find_first_not_of(" \t", line + 1) - line - 1);
}

std::string Editor::assignment(const std::string& key, std::string_view value) const {
  const bool is_bare =
      is_toml_ && !key.empty() && std::ranges::all_of(key, [](char c) { return is_alnum(c) || c == '_'; });
  return fmt::format("{}{} {}", is_bare ? key : json::quote(key), is_toml_ ? " =" : ":", value);
}

void Editor::insert(const List& list, std::size_t index, const Piece& piece) {
  const std::vector<Item>& items = list.items;
  const bool is_last = index == items.size();
  const bool needs_comma_before = is_last && index > 0 && items.back().after_comma == items.back().end;
  const bool needs_comma_after = !items.empty() && !needs_comma_before;
  const std::size_t at = index == 0 ? list.open + 1 : items[index - 1].tail;
  const bool follows_comment = index > 0 && items[index - 1].tail > items[index - 1].after_comma;
  std::string lead = piece.lead.empty() ? usual_lead(list) : piece.lead;
  if (index == 0 && !is_last && items[0].begin == at && !contains(lead, "\n")) {
    // The old first item had no space before it. The new one takes that place.
    text_.insert(at, usual_lead(list));
    lead = trim(lead);
  }
  const std::string added = lead + piece.body + (needs_comma_after ? "," : "") + piece.trail;
  text_.insert(at, added);
  if (!piece.trail.empty()) {
    end_comment_at(at + added.size());
  }
  if (follows_comment) {
    end_comment_at(at);
  }
  if (needs_comma_before) {
    text_.insert(items.back().end, ",");
  }
}

void Editor::remove(const List& list, std::size_t index) {
  const Item& item = list.items.at(index);
  const bool gives_up_place = item.begin == list.open + 1 && text_[item.tail] == ' ';
  text_.erase(item.lead, item.tail - item.lead + (gives_up_place ? 1 : 0));
  if (index > 0) {
    const Item& before = list.items[index - 1];
    if (before.tail > before.after_comma) {
      end_comment_at(item.lead);
    }
    if (item.after_comma == item.end) {
      text_.erase(before.after_comma - 1, 1);
    }
  }
}

/// A comment runs to the end of its line, so nothing else may follow it there.
void Editor::end_comment_at(std::size_t at) {
  if (text_[at] != '\n' && text_[at] != '\r') {
    text_.insert(at, newline());
  }
}

}  // namespace weir::setup
