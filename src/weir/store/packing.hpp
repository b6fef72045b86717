// The form in which stores keep values and times. A value is one zstd frame with a checksum. Safe from any
// thread.
#pragma once

#include <cstdint>
#include <memory>

#include "weir/store/store.hpp"

namespace weir::store {

class Packed {
public:
  explicit Packed(std::string_view bytes);

  std::string_view frame() const { return {buffer_.get(), size_}; }

private:
  /// Sized for the worst case. The unused part is never touched, so it takes no memory.
  std::unique_ptr<char[]> buffer_;
  std::size_t size_;
};

/// Nothing if the frame is damaged. The string has `spare_capacity`.
std::optional<std::string> unpack(std::string_view frame);

struct PackedOriginal {
  Packed header;
  Packed bytes;
  /// What it counts against the cap.
  std::size_t cost;
};

/// Fails if it could never fit.
Result<PackedOriginal> pack_original(const Key& key, const Label& label, std::string_view bytes,
                                     const Retention& retention);
Result<Lookup> unpack_original(const Key& key, std::string call, std::string_view header,
                               std::string_view bytes);

/// A note or a catalog, which may be absent.
Result<std::optional<std::string>> unpack_value(const std::optional<std::string>& frame);

inline std::int64_t to_stamp(Time time) {
  return std::chrono::duration_cast<std::chrono::microseconds>(time.time_since_epoch()).count();
}

inline Time from_stamp(std::int64_t stamp) {
  return Time(std::chrono::microseconds(stamp));
}

}  // namespace weir::store
