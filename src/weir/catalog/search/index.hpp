// Finds tools by what they do, in English or Chinese. An Index is immutable and cheap to copy, and may be
// searched from many threads.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "weir/json/value.hpp"

namespace weir::search {

struct Entry {
  /// The name that weir exposes.
  std::string name;
  /// Empty when it tells nothing.
  std::string server;
  /// The server's own Tool object, never a shortened one. It is read only while the index is built.
  json::Value tool;
};

struct Hit {
  /// The position among the entries.
  std::size_t tool;
  /// Positive, and comparable only within one search.
  double score;
  /// It matches a word that means something, and not only filler or a stray character.
  bool is_firm = false;
};

struct Contents;

class Index {
public:
  explicit Index(std::span<const Entry> entries = {});

  /// Best first, equals in the entries' order. A tool that `query` names exactly, by its exposed or its
  /// original name, leads. Empty when nothing matches. Only the first 2 KB of `query` are read.
  std::vector<Hit> search(std::string_view query, std::size_t limit) const;

  /// The exposed names, in the entries' order.
  std::span<const std::string> names() const;

private:
  std::shared_ptr<const Contents> contents_;
};

}  // namespace weir::search
