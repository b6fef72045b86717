// An exclusive lock between processes. It ends with this object, or with the process however that dies.
#pragma once

#include <string>
#include <utility>

#include "weir/base/result.hpp"

namespace weir {

class FileLock {
public:
  /// Creates the file if need be. The lock is not yet held.
  static Result<FileLock> open(const std::string& path);

  FileLock(FileLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  FileLock& operator=(FileLock&&) = delete;
  ~FileLock();

  /// False while another holds it.
  bool try_acquire() const;

private:
  explicit FileLock(int descriptor) : descriptor_(descriptor) {}
  int descriptor_;
};

}  // namespace weir
