// Puts an envelope and a piece of a listing together, within a room.
#pragma once

#include <string>

#include "weir/results/page/listing.hpp"

namespace weir::results {

struct PageRequest {
  /// Where the page starts. Its result is empty when the original is not kept.
  Cursor at;
  /// Why there can be no cursor; else empty.
  std::string not_kept;
  bool is_error = false;
  Room room;
};

struct Page {
  std::string text;
  bool has_cursor = false;
};

Page make_page(const Answer& answer, const PageRequest& request);

}  // namespace weir::results
