// A configuration file, TOML or JSON with comments, as one JSON tree that remembers its lines.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "weir/base/result.hpp"
#include "weir/json/value.hpp"

namespace weir::config {

class File {
public:
  static Result<File> read(const std::string& path);
  /// `path` tells the format, and is for messages.
  static Result<File> parse(std::string path, const std::string& text);

  const std::string& path() const { return path_; }
  bool is_toml() const { return !lines_.empty(); }
  json::Value root() const { return document_.root(); }
  /// For JSON, where a value lies in the file's own bytes.
  std::size_t offset_of(json::Value value) const;
  /// `PATH:LINE` of a value in this file.
  std::string place_of(json::Value value) const;
  /// A path in this file, which is relative to the file's folder.
  std::string resolve(const std::string& path) const;

private:
  std::string path_;
  std::shared_ptr<const std::string> text_;
  json::Document document_;
  /// For TOML: from offsets in `text_` to lines of the file.
  std::map<std::size_t, std::size_t> lines_;
};

/// Comments, trailing commas and a byte-order mark become spaces, so that offsets and lines stay true.
std::string blank_comments(std::string text);

}  // namespace weir::config
