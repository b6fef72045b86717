// Searching with a pattern that a model wrote, in time linear in the text.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "weir/base/result.hpp"

namespace weir::results::text {

/// An RE2 pattern in which `^` and `$` also match at line ends. One without capital letters ignores case.
/// Cheap to copy, and safe from many threads.
class Pattern {
public:
  static Result<Pattern> compile(std::string_view pattern);
  /// What a pattern that matches nothing may have meant: any case, plain text, `/a/i`, grep's `a\|b`, or
  /// other spacing in JSON.
  static Result<Pattern> compile_loosely(std::string_view pattern);

  /// The first match at or after `from`, as a part of `text`.
  std::optional<std::string_view> find(std::string_view text, std::size_t from = 0) const;
  bool matches(std::string_view text) const;
  /// False if the pattern is sure to have no `^`.
  bool has_line_start() const;

private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

struct Matches {
  /// `12: match` and `13- context` lines, with `--` between groups, for the caller to page between lines.
  /// A very long line is cut to a window round its match. Empty when nothing matches.
  std::string body;
  /// The number of matching lines.
  std::size_t count = 0;
};

/// The fewer the matches, the more context each gets.
Matches grep(std::string_view text, const Pattern& pattern);

}  // namespace weir::results::text
