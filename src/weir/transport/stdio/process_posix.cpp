#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/transport/stdio/process.hpp"

namespace weir::transport {
namespace {

/// Runs in the server's group and waits on a pipe that only weir holds. However weir dies, the pipe
/// closes. It also keeps the group's id from being reused.
constexpr const char* guard_script = "trap '' TERM; read -r line; kill -TERM 0; sleep 1; kill -KILL 0";

struct Pipe {
  Pipe() {
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    }
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    for (const int end : ends) {
      if (end >= 0) {
        close(end);
      }
    }
  }
  int release_reader() { return std::exchange(ends[0], -1); }
  int release_writer() { return std::exchange(ends[1], -1); }

  std::array<int, 2> ends{};
};

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& string : strings) {
    pointers.push_back(string.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_for(const Command& command) {
  std::vector<std::string> entries;
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const std::string_view entry = *inherited;
    // weir's settings, tokens among them, are not the server's business.
    if (!entry.starts_with("WEIR_") &&
        !command.environment.contains(std::string(entry.substr(0, entry.find('='))))) {
      entries.emplace_back(entry);
    }
  }
  for (const auto& [name, value] : command.environment) {
    entries.push_back(fmt::format("{}={}", name, value));
  }
  return entries;
}

/// `group` 0 starts a new group. A stream of -1 is closed.
Result<pid_t> spawn(Command command, std::array<int, 3> streams, pid_t group) {
  const auto program = locate(command);
  if (!program) {
    return fail(program.error());
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int target = 0; const int stream : streams) {
    if (stream >= 0) {
      posix_spawn_file_actions_adddup2(&actions, stream, target++);
    } else {
      posix_spawn_file_actions_addclose(&actions, target++);
    }
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  if (!command.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t ignored_by_weir;
  sigemptyset(&ignored_by_weir);
  sigaddset(&ignored_by_weir, SIGPIPE);
  sigaddset(&ignored_by_weir, SIGXFSZ);
  posix_spawnattr_setsigdefault(&attributes, &ignored_by_weir);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  auto environment = environment_for(command);
  pid_t id = 0;
  const int error = posix_spawn(&id, program->c_str(), &actions, &attributes,
                                pointers_to(command.arguments).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    return fail("cannot start '{}'{}: {}", *program, command.folder.empty() ? "" : " in " + command.folder,
                std::generic_category().message(error));
  }
  return id;
}

}  // namespace

/// Searches the server's own PATH, as hosts do; posix_spawnp would search weir's.
Result<std::string> locate(const Command& command) {
  const std::string& program = command.arguments.front();
  if (contains(program, "/")) {
    return program;
  }
  const auto own = command.environment.find("PATH");
  const std::string path = own != command.environment.end()
                               ? own->second
                               : environment_variable("PATH").value_or("/usr/local/bin:/usr/bin:/bin");
  for (const std::string_view folder : split(path, ':')) {
    std::string candidate = fmt::format("{}/{}", folder.empty() ? "." : folder, program);
    struct stat status{};
    if (stat(candidate.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
        access(candidate.c_str(), X_OK) == 0) {
      return candidate;
    }
  }
  return fail("cannot start '{}': command not found in PATH ({})", program, path);
}

Result<std::unique_ptr<Process>> Process::start(async::Loop& loop, const Command& command) try {
  auto process = std::make_unique<Process>(loop);
  Pipe input;
  Pipe output;
  Pipe errors;
  Pipe guard;
#ifdef F_SETPIPE_SZ
  // A large result then crosses in one or two context switches.
  fcntl(output.ends[0], F_SETPIPE_SZ, 512 << 10);
#endif
  const auto id = spawn(command, {input.ends[0], output.ends[1], errors.ends[1]}, 0);
  if (!id) {
    return fail(id.error());
  }
  process->id_ = *id;
  if (const auto guarded =
          spawn({.arguments = {"/bin/sh", "-c", guard_script}}, {guard.ends[0], -1, -1}, *id);
      !guarded) {
    return fail(guarded.error());
  }
  process->guard_input_ = guard.release_writer();
  process->streams_ = {input.release_writer(), output.release_reader(), errors.release_reader()};
  return process;
} catch (const std::system_error& error) {
  return fail("{}", error.what());
}

Process::Process(async::Loop& loop) : child_signals_(loop, {SIGCHLD}, [this] { reap(); }) {}

Process::~Process() {
  if (id_ == 0) {
    return;
  }
  kill(-id_, SIGKILL);
  while (waitpid(-id_, nullptr, 0) > 0 || errno == EINTR) {
  }
  if (guard_input_ >= 0) {
    close(guard_input_);
  }
}

void Process::terminate() const {
  kill(-id_, SIGTERM);
}

void Process::reap() {
  int status = 0;
  if (on_exit_ && waitpid(id_, &status, WNOHANG) == id_) {
    std::exchange(on_exit_, {})(
        WIFSIGNALED(status)
            ? fmt::format("was killed by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)))
            : fmt::format("exited with status {}", WEXITSTATUS(status)));
  }
}

void withhold_from_servers(std::string_view secret) {
  for (const std::string& entry : environment_for({})) {
    if (const auto equals = entry.find('='); entry.substr(equals + 1) == secret) {
      unsetenv(entry.substr(0, equals).c_str());
    }
  }
}

}  // namespace weir::transport
