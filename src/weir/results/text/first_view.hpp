// What a model is shown first of a long text: the failures and tail of a log, the outline and beginning of a
// document or snapshot, the files of a diff. Lines of a view read `NUMBER: text`.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "weir/results/room.hpp"
#include "weir/results/text/kind.hpp"

namespace weir::results::text {

struct FirstView {
  std::string body;
  /// A few words for the envelope, such as "failures, then the tail".
  std::string shows;
  /// The body ends with this many of the text's first bytes, exactly; reading on starts here. Often 0.
  std::size_t beginning = 0;
};

/// Nothing when exact slices serve as well: for `other`, for a document with no outline, or with no room.
std::optional<FirstView> first_view(std::string_view text, Kind kind, const Room& room);

}  // namespace weir::results::text
