#include <algorithm>
#include <system_error>
#include <vector>

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/transport/oauth/browser.hpp"

extern char** environ;

namespace weir::transport::oauth {
namespace {

#ifdef __APPLE__
constexpr const char* opener = "open";
#else
constexpr const char* opener = "xdg-open";
#endif

std::vector<std::string> browser_command(const std::string& url) {
  const std::string browser = environment_variable("BROWSER").value_or(opener);
  // A path may have spaces in it.
  if (access(browser.c_str(), X_OK) == 0) {
    return {browser, url};
  }
  std::vector<std::string> words;
  for (const std::string_view word : split(browser, ' ')) {
    if (const std::size_t mark = word.find("%s"); mark != std::string_view::npos) {
      words.push_back(std::string(word).replace(mark, 2, url));
    } else if (!word.empty()) {
      words.emplace_back(word);
    }
  }
  if (!contains(browser, "%s")) {
    words.push_back(url);
  }
  return words;
}

}  // namespace

Result<> open_browser(const std::string& url) {
  std::vector<std::string> words = browser_command(url);
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

  // The browser may outlive weir, and must hold neither its terminal nor its pipes.
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments.front(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    return fail("cannot start {}: {}", words.front(), std::generic_category().message(error));
  }
  return {};
}

}  // namespace weir::transport::oauth
