#include "weir/results/text/align.hpp"

#include <algorithm>
#include <unordered_map>

namespace weir::results::text {
namespace {

using Index = std::ptrdiff_t;
using Items = std::span<const std::uint64_t>;

constexpr Index most_edits = 1500;
constexpr Index steps_per_item = 64;

/// A position in both sequences.
struct Point {
  Index x;
  Index y;
};

/// How far along the earlier sequence each diagonal gets with some number of edits.
class Front {
public:
  explicit Front(Index edits) : edits_(edits), reach_(edits + 1) {}

  Index& operator[](Index diagonal) { return reach_[(diagonal + edits_) / 2]; }
  /// The neighbour in this front from which the next front best reaches `diagonal`.
  Index source_of(Index diagonal) {
    const bool by_addition =
        diagonal < -edits_ || (diagonal <= edits_ && (*this)[diagonal - 1] < (*this)[diagonal + 1]);
    return by_addition ? diagonal + 1 : diagonal - 1;
  }

private:
  Index edits_;
  std::vector<Index> reach_;
};

/// The longest run of `points`, which rise in x, that also rises in y.
std::vector<Point> longest_rising(const std::vector<Point>& points) {
  std::vector<Index> ends;
  std::vector<Index> before(points.size());
  for (Index i = 0; i < std::ssize(points); ++i) {
    const auto place =
        std::ranges::lower_bound(ends, points[i].y, {}, [&](Index end) { return points[end].y; });
    before[i] = place == ends.begin() ? -1 : *(place - 1);
    if (place == ends.end()) {
      ends.push_back(i);
    } else {
      *place = i;
    }
  }
  std::vector<Point> run;
  for (Index i = ends.empty() ? -1 : ends.back(); i >= 0; i = before[i]) {
    run.push_back(points[i]);
  }
  std::ranges::reverse(run);
  return run;
}

class Aligner {
public:
  Aligner(Items earlier, Items later)
      : earlier_(earlier),
        later_(later),
        result_{std::vector<bool>(earlier.size()), std::vector<bool>(later.size())} {}

  Alignment run() && {
    const Point end = {std::ssize(earlier_), std::ssize(later_)};
    if (!mark_shortest({0, 0}, end)) {
      Point from = {0, 0};
      for (const Point anchor : longest_rising(unique_pairs())) {
        mark(from, anchor);
        from = {anchor.x + 1, anchor.y + 1};
      }
      mark(from, end);
    }
    return std::move(result_);
  }

private:
  void mark(Point from, Point to) {
    while (from.x < to.x && from.y < to.y && earlier_[from.x] == later_[from.y]) {
      from = {from.x + 1, from.y + 1};
    }
    while (from.x < to.x && from.y < to.y && earlier_[to.x - 1] == later_[to.y - 1]) {
      to = {to.x - 1, to.y - 1};
    }
    if (from.x == to.x || from.y == to.y || !mark_shortest(from, to)) {
      std::fill(result_.removed.begin() + from.x, result_.removed.begin() + to.x, true);
      std::fill(result_.added.begin() + from.y, result_.added.begin() + to.y, true);
    }
  }

  /// Marks nothing and returns false if it would take too long.
  bool mark_shortest(Point from, Point to) {
    const Point size = {to.x - from.x, to.y - from.y};
    Index steps_left = steps_per_item * (size.x + size.y + 1);
    std::vector<Front> fronts;
    for (Index edits = 0; edits <= most_edits && steps_left > 0; ++edits) {
      Front front(edits);
      for (Index diagonal = -edits; diagonal <= edits && steps_left > 0; diagonal += 2, --steps_left) {
        Index x = 0;
        if (edits > 0) {
          const Index source = fronts.back().source_of(diagonal);
          x = fronts.back()[source] + (source < diagonal ? 1 : 0);
        }
        for (; x < size.x && x - diagonal < size.y && earlier_[from.x + x] == later_[from.y + x - diagonal];
             ++x) {
          --steps_left;
        }
        front[diagonal] = x;
        if (x == size.x && x - diagonal == size.y) {
          mark_path(fronts, diagonal, from);
          return true;
        }
      }
      fronts.push_back(std::move(front));
    }
    return false;
  }

  void mark_path(std::vector<Front>& fronts, Index diagonal, Point origin) {
    for (; !fronts.empty(); fronts.pop_back()) {
      const Index source = fronts.back().source_of(diagonal);
      const Index x = fronts.back()[source];
      if (source < diagonal) {
        result_.removed[origin.x + x] = true;
      } else {
        result_.added[origin.y + x - source] = true;
      }
      diagonal = source;
    }
  }

  std::vector<Point> unique_pairs() const {
    constexpr Index absent = -1;
    constexpr Index repeated = -2;
    std::unordered_map<std::uint64_t, Point> places;
    for (Index x = 0; x < std::ssize(earlier_); ++x) {
      if (const auto [place, is_new] = places.try_emplace(earlier_[x], Point{x, absent}); !is_new) {
        place->second.y = repeated;
      }
    }
    for (Index y = 0; y < std::ssize(later_); ++y) {
      if (const auto place = places.find(later_[y]); place != places.end()) {
        place->second.y = place->second.y == absent ? y : repeated;
      }
    }
    std::vector<Point> pairs;
    for (const auto& [item, place] : places) {
      if (place.y >= 0) {
        pairs.push_back(place);
      }
    }
    std::ranges::sort(pairs, {}, &Point::x);
    return pairs;
  }

  Items earlier_;
  Items later_;
  Alignment result_;
};

}  // namespace

Alignment align(Items earlier, Items later) {
  return Aligner(earlier, later).run();
}

}  // namespace weir::results::text
