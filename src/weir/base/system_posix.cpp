#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <system_error>

#include <poll.h>
#include <pwd.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "weir/base/system.hpp"

namespace weir {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

tl::unexpected<Error> system_failure(std::string_view action, const std::string& path) {
  return fail("cannot {} {}: {}", action, path, std::generic_category().message(errno));
}

std::string xdg_folder(const std::string& variable, std::string_view under_home) {
  const auto set = environment_variable(variable);
  return set && set->starts_with('/') ? *set + "/weir" : fmt::format("{}/{}/weir", home_folder(), under_home);
}

}  // namespace

std::optional<std::string> environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  if (value == nullptr || *value == '\0') {
    return std::nullopt;
  }
  return value;
}

std::string executable_path() {
  return fs::read_symlink("/proc/self/exe");
}

std::string home_folder() {
  if (auto home = environment_variable("HOME")) {
    return *home;
  }
  const passwd* user = getpwuid(getuid());
  return user != nullptr ? user->pw_dir : "/";
}

std::string config_folder() {
  return xdg_folder("XDG_CONFIG_HOME", ".config");
}

std::string state_folder() {
  return xdg_folder("XDG_STATE_HOME", ".local/state");
}

Result<> make_private_folder(const std::string& path) {
  fs::path folder;
  for (const fs::path& name : fs::path(path)) {
    folder /= name;
    if (mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) {
      return system_failure("create", folder);
    }
  }
  return {};
}

Result<std::string> read_file(const std::string& path) {
  const File file(path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rbe"),
                  std::fclose);
  struct stat status{};
  if (!file || fstat(fileno(file.get()), &status) != 0) {
    return system_failure("read", path);
  }
  constexpr std::size_t spare = 4096;
  std::string content(status.st_size + spare, '\0');
  std::size_t size = 0;
  while ((size += std::fread(&content[size], 1, content.size() - size, file.get())) == content.size()) {
    content.resize(2 * size);
  }
  if (std::ferror(file.get()) != 0) {
    return system_failure("read", path);
  }
  content.resize(size);
  return content;
}

Result<> write_file(const std::string& path, std::string_view content) {
  std::error_code missing;
  const fs::path resolved = fs::canonical(path, missing);
  const std::string target = missing ? path : resolved.string();
  std::string temporary = target + ".XXXXXX";
  const int descriptor = mkstemp(temporary.data());
  if (descriptor < 0) {
    return system_failure("write", path);
  }
  const File file(fdopen(descriptor, "wb"), std::fclose);
  struct stat existing{};
  const bool written = file && std::fwrite(content.data(), 1, content.size(), file.get()) == content.size() &&
                       std::fflush(file.get()) == 0 &&
                       (stat(target.c_str(), &existing) != 0 || fchmod(descriptor, existing.st_mode) == 0) &&
                       fsync(descriptor) == 0 && std::rename(temporary.c_str(), target.c_str()) == 0;
  if (!written) {
    auto failure = system_failure("write", path);
    unlink(temporary.c_str());
    return failure;
  }
  return {};
}

void write_diagnostics(std::string_view text) {
  constexpr int patience_ms = 100;
  static std::atomic<bool> stalled = false;
  while (!text.empty()) {
    pollfd errors{.fd = STDERR_FILENO, .events = POLLOUT};
    stalled = poll(&errors, 1, stalled ? 0 : patience_ms) == 0;
    // A pipe that reports room takes PIPE_BUF bytes without blocking.
    const auto size =
        stalled ? 0 : write(STDERR_FILENO, text.data(), std::min<std::size_t>(text.size(), PIPE_BUF));
    if (size <= 0) {
      return;
    }
    text.remove_prefix(size);
  }
}

void raise_descriptor_limit() {
  if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
  }
}

std::string random_id(std::size_t length) {
  constexpr std::string_view alphabet = "abcdefghijkmnpqrstuvwxyz23456789";
  std::string id(length, '\0');
  if (getentropy(id.data(), id.size()) != 0) {
    throw std::system_error(errno, std::generic_category(), "no source of randomness");
  }
  for (char& c : id) {
    c = alphabet[static_cast<unsigned char>(c) % alphabet.size()];
  }
  return id;
}

}  // namespace weir
