#include <cerrno>
#include <cstdio>
#include <system_error>
#include <tuple>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "weir/store/sqlite/folder.hpp"
#include "weir/store/sqlite/patience.hpp"

namespace weir::store::sqlite {
namespace {

constexpr const char* aside_suffix = ".damaged";

void destroy(const std::string& path, Time cutoff) {
  struct stat status{};
  // Renaming a file sets its change time.
  if (lstat(path.c_str(), &status) != 0 || std::chrono::system_clock::from_time_t(status.st_ctime) > cutoff) {
    return;
  }
  if (const int descriptor = ::open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOFOLLOW); descriptor >= 0) {
    const std::string zeros(std::size_t{64} << 10U, '\0');
    for (off_t done = 0, step = 1; done < status.st_size && step > 0; done += step) {
      step = write(descriptor, zeros.data(), zeros.size());
    }
    fsync(descriptor);
    // Other processes may keep the file open for a while, and its space with it.
    std::ignore = ftruncate(descriptor, 0);
    close(descriptor);
  }
  unlink(path.c_str());
}

}  // namespace

FileLock lock_out_others(const std::string& database) {
  auto lock = FileLock::open(database + ".lock");
  if (!lock) {
    throw std::runtime_error(lock.error().message);
  }
  for (int tries = 0; !lock->try_acquire(); ++tries) {
    if (!wait_for_lock(tries)) {
      throw std::runtime_error("another process keeps it locked");
    }
  }
  return std::move(*lock);
}

bool is_absent(const std::string& database) {
  return access(database.c_str(), F_OK) != 0 && errno == ENOENT;
}

void create_if_absent(const std::string& database) {
  // Opening and closing a file that exists would drop the locks that this process holds on it.
  if (!is_absent(database)) {
    return;
  }
  // Processes that still have a removed database open must not share these with the new one.
  unlink((database + "-wal").c_str());
  unlink((database + "-shm").c_str());
  const int descriptor = ::open(database.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor < 0) {
    throw std::system_error(errno, std::generic_category());
  }
  close(descriptor);
}

std::string set_aside(const std::string& database) {
  destroy_set_aside(database);
  std::string aside = database + aside_suffix;
  if (std::rename(database.c_str(), aside.c_str()) != 0) {
    throw std::system_error(errno, std::generic_category(), "it cannot be renamed");
  }
  std::rename((database + "-wal").c_str(), (aside + "-wal").c_str());
  return aside;
}

void destroy_set_aside(const std::string& database, Time cutoff) {
  destroy(database + aside_suffix, cutoff);
  destroy(database + aside_suffix + "-wal", cutoff);
}

}  // namespace weir::store::sqlite
