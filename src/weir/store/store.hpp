// Where originals wait to be read back. Everything belongs to a caller, and no other caller can see it.
// Implementations block, and are safe from many threads and processes.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "weir/base/result.hpp"

namespace weir::store {

using Time = std::chrono::system_clock::time_point;

inline constexpr std::size_t spare_capacity = 64;

struct Retention {
  /// Counted from the last use.
  std::chrono::seconds keep_for = std::chrono::hours(24);
  /// Of stored bytes. The least recently used originals go first.
  std::size_t max_bytes = std::size_t{1} << 30U;
  /// How many ids that are gone can still name their call. The oldest are forgotten first.
  std::size_t max_expired = 10'000;
  std::function<Time()> now = std::chrono::system_clock::now;
};

struct Key {
  std::string caller;
  std::string id;
};

struct Label {
  /// The call that made it, for people. It outlives the original, so that an expired id can name it.
  std::string call;
  /// How to read the bytes; opaque to the store.
  std::string header;
};

struct Original {
  Label label;
  /// Has room for `spare_capacity` more bytes, for parsing in place.
  std::string bytes;
};

struct Expired {
  std::string call;
};

struct Unknown {};

using Lookup = std::variant<Original, Expired, Unknown>;

class Store {
public:
  virtual ~Store() = default;

  /// Committed when it returns. Fails rather than replace another original.
  virtual Result<> put(const Key& key, const Label& label, std::string_view bytes) = 0;
  /// Counts as a use.
  virtual Result<Lookup> get(const Key& key) = 0;
  /// A use without reading, for an original that the caller still holds in memory. False if it is gone.
  virtual Result<bool> touch(const Key& key) = 0;
  /// The ids of the caller's originals, last used first.
  virtual Result<std::vector<std::string>> recent(const std::string& caller, std::size_t limit) = 0;

  /// A small value that lives as long as the original `key`, such as the query behind a cursor.
  /// It replaces the note of the same name, and counts as a use. Fails if the original is gone.
  virtual Result<> put_note(const Key& key, const std::string& name, std::string_view value) = 0;
  virtual Result<std::optional<std::string>> get_note(const Key& key, const std::string& name) = 0;

  /// What a server listed last time, by the caller and a digest of the server's configuration.
  virtual Result<> put_catalog(const Key& key, std::string_view catalog) = 0;
  virtual Result<std::optional<std::string>> get_catalog(const Key& key) = 0;
};

}  // namespace weir::store
