// Something that can be read a page at a time. A listing is immutable, and safe from many threads.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "weir/results/page/cursor.hpp"
#include "weir/results/page/envelope.hpp"
#include "weir/results/room.hpp"

namespace weir::results {

/// The body of one page.
struct Piece {
  std::string body;
  std::vector<Detail> place;
  std::optional<Position> next;
  /// It skips lines, so it is truncated even with nothing next.
  bool has_gaps = false;
};

/// The tokens of a first page's body.
struct Preview {
  /// If that shows everything.
  std::size_t whole = 0;
  /// Otherwise: the next call is nearly always a query.
  std::size_t partial = 0;
};

class Listing {
public:
  virtual ~Listing() = default;

  /// Whether a page can start here.
  virtual bool has(Position position) const = 0;
  /// Always advances, by one character if the room holds none.
  virtual Piece piece(Position position, const Room& room) const = 0;
  virtual Piece preview(const Room& room, Preview /*size*/) const { return piece({}, room); }
  /// About how many bytes it keeps alive.
  virtual std::size_t memory() const = 0;
};

/// A view of a result, ready to be paged.
struct Answer {
  std::shared_ptr<const Listing> listing;
  Caption caption;
  /// Its first page is a preview, rather than as large as the budget.
  bool previewed = false;
  /// Tells apart the answers that one query may give at different times; else empty.
  std::string fingerprint;
};

}  // namespace weir::results
