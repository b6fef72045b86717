// A choice among the sentences of one description. A sentence comes with what it needs to be understood:
// its heading, and the start of its paragraph.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "weir/catalog/lean/sentences.hpp"

namespace weir::catalog {

class Choice {
public:
  /// Is given a sentence and its heading, if it has one.
  using Test = std::function<bool(const Sentence&, std::string_view)>;

  explicit Choice(std::span<const Sentence> sentences) : sentences_(sentences), is_kept_(sentences.size()) {}

  void keep_at(std::size_t position);
  /// Keeps the sentences that pass, until one would take this call past `room` bytes. Gives what is left.
  std::size_t keep(const Test& is_wanted, std::size_t room = std::string::npos);

  bool has(std::size_t position) const { return is_kept_[position]; }
  /// In bytes.
  std::size_t size() const { return size_; }
  std::vector<std::string> kept() const;

private:
  std::span<const Sentence> sentences_;
  std::vector<bool> is_kept_;
  std::size_t size_ = 0;
};

}  // namespace weir::catalog
