// What a view is of: a result's main text, or the part that a path leads to. It is read as data only when a
// view needs that, and is safe from many threads.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "weir/results/call.hpp"
#include "weir/results/formats/data.hpp"
#include "weir/results/records/list.hpp"

namespace weir::results {

class Subject {
public:
  using Text = std::shared_ptr<const std::string>;

  /// With no text, the data's JSON stands for it.
  explicit Subject(Text text, std::optional<formats::Data> data = {}, std::size_t most_records = unlimited);
  /// A string is its text, and anything else is data.
  static std::shared_ptr<const Subject> of(const json::Document& value);

  const Text& text() const;
  /// The text, with `\n` for each `\r` if those are its only line ends.
  const Text& lines() const;
  bool is_from_text() const { return is_from_text_; }
  /// Null when it is only text.
  const formats::Data* data() const;
  /// Null when it holds no list.
  const records::List* list() const;
  /// Whether it is a list of records, bare or in a wrapper, rather than a document or a text.
  bool is_list() const;

private:
  bool is_from_text_;
  std::size_t most_records_;
  mutable std::once_flag text_made_;
  mutable std::once_flag data_read_;
  mutable std::once_flag lines_made_;
  mutable Text text_;
  mutable Text lines_;
  mutable std::optional<formats::Data> data_;
  mutable std::optional<records::List> list_;
};

}  // namespace weir::results
