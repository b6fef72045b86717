// Descriptions as sentences, in English or Chinese, without their Markdown and code blocks.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace weir::catalog {

struct Sentence {
  std::string text;
  /// It introduces those after it, and means little without them.
  bool is_heading = false;
  /// The position of the heading that it stands under.
  std::optional<std::size_t> heading;
  /// The position of the sentence that opens its paragraph or list item, and says what it is about.
  std::optional<std::size_t> leader;
};

std::vector<Sentence> split_sentences(std::string_view text);

bool ends_in_colon(std::string_view text);

/// The length of the short quotation that opens at `line[start]`, or else 1.
std::size_t quotation_length(std::string_view line, std::size_t start);

/// On one line, with whatever punctuation keeps them apart, and none at the end.
std::string join_sentences(std::span<const std::string> sentences);

}  // namespace weir::catalog
