// JSON values that keep their source text, so that digits, key order and lone surrogates pass unchanged.
// A Document is immutable and cheap to copy, and may be read from many threads. A Value points into one,
// and is valid while any copy of that Document lives.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "weir/base/result.hpp"

namespace weir::json {

constexpr std::size_t max_depth = 256;

/// Spare capacity with which a string is parsed in place, without a copy. `unescape` leaves this much.
constexpr std::size_t padding = 64;

/// Where each value lies in the source, in document order.
struct Tape {
  struct Node {
    std::uint32_t key;  // Just after the opening quote; 0 outside an object.
    std::uint32_t begin;
    std::uint32_t end;
    std::uint32_t next;  // The node after this one and all inside it.
  };
  std::shared_ptr<const std::string> text;
  std::vector<Node> nodes;
};

enum class Kind { absent, null, boolean, number, string, array, object };

/// Looking up what is not there gives an absent value, so lookups chain: `reply["result"]["content"].at(0)`.
class Value {
public:
  class iterator;

  Value() = default;

  Kind kind() const;
  explicit operator bool() const { return tape_ != nullptr; }
  bool is_null() const { return first() == 'n'; }
  bool is_true() const { return first() == 't'; }
  bool is_false() const { return first() == 'f'; }
  bool is_number() const { return first() == '-' || (first() >= '0' && first() <= '9'); }
  bool is_string() const { return first() == '"'; }
  bool is_array() const { return first() == '['; }
  bool is_object() const { return first() == '{'; }
  /// Whether this is the string `text`.
  bool is(std::string_view text) const;

  /// The source text; empty when absent.
  std::string_view raw() const {
    return tape_ ? std::string_view(source() + node().begin, node().end - node().begin) : std::string_view();
  }
  /// A string's source text between its quotes; empty for other kinds.
  std::string_view escaped() const {
    return is_string() ? raw().substr(1, raw().size() - 2) : std::string_view();
  }
  /// A string's decoded text; empty for other kinds.
  std::string string() const;
  /// The source text without white space between tokens.
  std::string compact() const;
  std::optional<std::int64_t> integer() const;
  std::optional<double> number() const;

  /// For a member of an object: its decoded key, and the key's source text between the quotes.
  std::string key() const;
  std::string_view escaped_key() const;

  /// Linear in the number of members. Of duplicate keys the last wins, as in JavaScript.
  Value operator[](std::string_view key) const;
  /// Linear in `index`.
  Value at(std::size_t index) const;
  /// The number of elements or members; linear in it.
  std::size_t size() const;
  bool empty() const { return tape_ == nullptr || node().next == index_ + 1; }

  /// The elements of an array or the members of an object; nothing for other kinds.
  iterator begin() const;
  iterator end() const;

private:
  friend class Document;
  Value(const Tape* tape, std::uint32_t index) : tape_(tape), index_(index) {}
  const Tape::Node& node() const { return tape_->nodes[index_]; }
  const char* source() const { return tape_->text->data(); }
  char first() const { return tape_ ? source()[node().begin] : '\0'; }

  const Tape* tape_ = nullptr;
  std::uint32_t index_ = 0;
};

class Value::iterator {
public:
  using value_type = Value;
  using difference_type = std::ptrdiff_t;
  using reference = Value;
  using pointer = void;
  using iterator_category = std::forward_iterator_tag;

  iterator() = default;
  explicit iterator(Value value) : value_(value) {}
  Value operator*() const { return value_; }
  iterator& operator++() {
    value_.index_ = value_.node().next;
    return *this;
  }
  iterator operator++(int) {
    const iterator before = *this;
    ++*this;
    return before;
  }
  bool operator==(const iterator& other) const { return value_.index_ == other.value_.index_; }

private:
  Value value_;
};

inline Value::iterator Value::begin() const {
  return iterator(tape_ ? Value(tape_, index_ + 1) : Value());
}

inline Value::iterator Value::end() const {
  return iterator(tape_ ? Value(tape_, node().next) : Value());
}

/// A value together with the text that it points into.
class Document {
public:
  /// Its root is absent.
  Document() = default;

  /// Strict RFC 8259, in UTF-8. The error gives the line and column where they are known.
  static Result<Document> parse(std::string text);
  static Result<Document> parse(std::shared_ptr<const std::string> text);
  /// For text that weir wrote itself; throws if it is not JSON.
  static Document of(std::string text);

  Value root() const { return root_; }
  Value operator[](std::string_view key) const { return root_[key]; }
  /// A document whose root is `inner`, a value inside this one. It shares the text.
  Document part(Value inner) const;

private:
  std::shared_ptr<const Tape> tape_;
  Value root_;
};

}  // namespace weir::json
