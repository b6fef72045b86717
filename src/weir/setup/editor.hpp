// Edits a configuration file in place, JSON with comments and TOML alike. Every byte that an edit does not
// concern stays as it was, and new items follow their neighbours' layout. Paths must name what is there.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "weir/json/value.hpp"
#include "weir/setup/layout.hpp"

namespace weir::setup {

Path operator/(Path path, std::string key);

/// A member or an element, with the comments that belong to it.
struct Piece {
  /// Comments and space before it. If empty, it is laid out as its neighbour is.
  std::string lead;
  std::string body;
  /// A comment that ends its line.
  std::string trail;
};

class Editor {
public:
  Editor(std::string text, bool is_toml) : text_(std::move(text)), is_toml_(is_toml) {}

  const std::string& text() const { return text_; }

  /// How this file writes the value, on one line.
  std::string spell(json::Value value) const;

  /// The value as the file writes it.
  std::string source(const Path& path) const;
  /// Replaces the value, or else adds it right after the member `sibling`. `value` is in the file's syntax.
  void set(const Path& path, std::string_view value, const std::string& sibling);
  /// Does nothing if it is not there.
  void erase(const Path& path);
  /// The comments above and beside it stay, on lines of their own.
  void erase_but_comments(const Path& path);

  std::string element_source(const Path& array, std::size_t index) const;
  void insert_element(const Path& array, std::size_t index, std::string value);
  void erase_element(const Path& array, std::size_t index);

  /// For JSON alone: moving members between objects. With no member `before`, it goes last.
  Piece copy(const Path& member) const;
  void paste(const Path& object, const Piece& piece, const std::string& before);
  /// A new member of the object, with its own members on lines of their own if its neighbours are.
  Piece compose(const Path& object, const std::string& key, json::Value members) const;

private:
  /// What lies between a pair of brackets.
  struct List {
    std::size_t open = 0;
    std::vector<Item> items;
  };

  std::optional<Item> find(const Path& path) const;
  std::optional<List> list_at(const Path& path) const;
  std::string slice(std::size_t begin, std::size_t end) const { return text_.substr(begin, end - begin); }
  std::string newline() const;
  std::string usual_lead(const List& list) const;
  std::string assignment(const std::string& key, std::string_view value) const;
  void insert(const List& list, std::size_t index, const Piece& piece);
  void remove(const List& list, std::size_t index);
  void end_comment_at(std::size_t at);

  std::string text_;
  bool is_toml_;
};

}  // namespace weir::setup
