// Reads a result's text as data, whatever its format. What cannot be read with confidence stays text.
// Pure, and safe from many threads.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "weir/json/value.hpp"

namespace weir::results::formats {

enum class Format {
  json,
  /// Several JSON values, by line or simply one after another: an array of them.
  json_lines,
  /// One JSON object in each of several texts: an array of them.
  json_blocks,
  /// JSON inside a JSON string, a fence or a sentence.
  embedded_json,
  /// Lists and dicts as Python prints them.
  python,
  /// These three give an array of flat objects, in which an empty cell is null or absent.
  csv,
  tsv,
  markdown_table,
  /// Several documents give an array of them.
  yaml,
};

/// For people: "JSON Lines", "CSV".
std::string_view name_of(Format format);

struct Data {
  /// Its root is an array or an object.
  json::Document document;
  Format format = Format::json;
  /// The text around the data, trimmed: a title above a header, a sentence before a fence. A page must show
  /// or name it. Each is at most a few kilobytes.
  std::string before;
  std::string after;
  /// What a reader must know to query it rightly, such as how a column's numbers or dates were read, or why
  /// they stayed text. A few short sentences at most.
  std::vector<std::string> notes;
};

/// Plain JSON shares `text`, if that has `json::padding` to spare.
std::optional<Data> read_data(const std::shared_ptr<const std::string>& text);

/// Several texts that each hold one JSON record. Short texts before the first record and after the last one
/// become `before` and `after`.
std::optional<Data> read_blocks(std::span<const std::shared_ptr<const std::string>> texts);

}  // namespace weir::results::formats
