// The refusals that every store words alike.
#pragma once

#include "weir/store/store.hpp"

namespace weir::store {

inline auto id_taken(const Key& key) {
  return fail("the id {} is already taken", key.id);
}

inline auto not_kept(const Key& key) {
  return fail("the result {} is no longer kept", key.id);
}

inline auto too_large(std::size_t bytes, const Retention& retention) {
  return fail("it takes {} bytes, and the store holds at most {}", bytes, retention.max_bytes);
}

}  // namespace weir::store
