// A result as every view reads it: its exact bytes, the main part that pages show, and what lies beside that.
// Immutable, and safe from many threads.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/results/page/text_listing.hpp"
#include "weir/results/records/list.hpp"
#include "weir/results/source/origin.hpp"
#include "weir/results/source/subject.hpp"

namespace weir::results {

struct Source {
  Origin origin;
  /// What is stored, and what `full` gives.
  SharedText bytes;
  std::shared_ptr<const Subject> main;
  /// Of an original that is a message: the whole of it, and its parts that `main` does not cover.
  json::Document message;
  std::vector<records::Member> asides;
  /// Where each begins, when `main` joins several texts; else empty.
  std::string blocks;
  /// Of a probed list that has no paging signal of its own: whether the one record more came. It is not among
  /// the rows, since the server's next page starts with it.
  std::optional<bool> probe_found_more;

  /// `original` is a string, or a message with the given layout.
  static Source of(Origin origin, const json::Document& original, const Layout& layout);
  static Source of_text(Origin origin, std::string text);
  static Result<Source> from(store::Original original);
};

}  // namespace weir::results
