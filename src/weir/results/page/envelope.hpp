// Line 1 of a page: what the body is a part of, what was left out, and how to get it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "weir/json/build.hpp"
#include "weir/results/room.hpp"

namespace weir::results {

struct Detail {
  Detail(std::string_view name, json::Item value) : key(name), json(std::move(value).text()) {}

  std::string key;
  std::string json;
};

/// What a first page says about its body.
struct Caption {
  /// The most important first.
  std::vector<Detail> details;
  /// Uses of `read_result` that apply, such as "grep to search".
  std::vector<std::string> advice;
  /// It is a document or a file, which a model might write back.
  bool editable = false;
  /// Values are cut or left out even when every row is shown.
  bool lossy = false;
  /// The listing skips parts of the result that nobody asked it to skip.
  bool has_gaps = false;
};

struct Envelope {
  /// Empty when the original is not kept.
  std::string result;
  /// Why there can be no cursor; else empty.
  std::string not_kept;
  bool is_error = false;
  bool truncated = false;
  /// Which rows or lines these are.
  std::vector<Detail> place;
  std::string cursor;
  bool is_first = true;
  Caption caption;

  /// With its line break.
  std::string line() const;
  /// Clips the caption's details, then drops them, until `line()` fits or nothing more can go.
  void shrink_to(const Room& room);
};

}  // namespace weir::results
