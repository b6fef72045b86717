// A store that outlives the process, with what its owner needs to look after it. Unlike Store's own
// functions, these reach across callers, so nothing that a host sends may lead to them.
#pragma once

#include "weir/store/store.hpp"

namespace weir::store {

/// How long catalogs, and the calls of ids that are gone, are kept.
inline constexpr std::chrono::days remember_for{30};

struct Entry {
  Key key;
  std::string call;
  std::size_t bytes = 0;
  /// What counts against the cap: compressed, with its label and notes.
  std::size_t stored_bytes = 0;
  Time used;
};

class ManagedStore : public Store {
public:
  /// Every original that has not expired, last used first.
  virtual Result<std::vector<Entry>> list() = 0;
  /// Leaves no trace of the original, its notes or its call.
  virtual Result<> remove(const Key& key) = 0;
  /// The same for everything, catalogs included.
  virtual Result<> clear() = 0;
  /// Deletes what has expired now, rather than in due course.
  virtual Result<> tidy() = 0;
};

}  // namespace weir::store
