// What a member beside a list is, by its name: the server's paging, a word on how the call went, or content.
#pragma once

#include "weir/json/value.hpp"

namespace weir::results::records {

enum class Side {
  paging,    // Totals, cursors, page numbers and links.
  status,    // `ok`, `errors`, `warnings`, `took`: it may change what the list means.
  protocol,  // `kind`, `etag`, `request_id`: true of any answer.
  related,   // `included`, `aggregations`: it serves the list, and may be larger.
  content,
};

/// `member` is a member of an object.
Side side_of(json::Value member);

}  // namespace weir::results::records
