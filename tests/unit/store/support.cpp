#include "unit/store/support.hpp"

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <random>
#include <thread>

#include <netinet/in.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "weir/base/system.hpp"
#include "weir/base/text.hpp"

namespace weir::store {
namespace {

int free_port() {
  sockaddr_in address{.sin_family = AF_INET, .sin_port = 0, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  if (bind(listener, generic, size) != 0 || getsockname(listener, generic, &size) != 0) {
    throw std::runtime_error("no free port");
  }
  close(listener);
  return ntohs(address.sin_port);
}

}  // namespace

std::string look_up(Store& store, const Key& key) {
  const auto found = store.get(key);
  if (!found) {
    return "error: " + found.error().message;
  }
  if (const auto* expired = std::get_if<Expired>(&*found)) {
    return "expired: " + expired->call;
  }
  const auto* original = std::get_if<Original>(&*found);
  return original != nullptr ? original->bytes : "unknown";
}

std::string noise(std::size_t size, unsigned seed) {
  std::mt19937_64 random(seed);
  std::vector<std::uint64_t> words(size / 8 + 1);
  std::ranges::generate(words, random);
  return {reinterpret_cast<const char*>(words.data()), size};
}

Retention TestClock::drive(Retention retention) {
  retention.now = [this] { return start_ + std::chrono::microseconds(++offset_); };
  return retention;
}

ScratchFolder::ScratchFolder() : path_(testing::TempDir() + "weir-" + random_id(12)) {
  std::filesystem::create_directory(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Child::Child(const std::function<bool()>& work) : id_(fork()) {
  if (id_ < 0) {
    throw std::runtime_error("cannot fork");
  }
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    try {
      _exit(work() ? 0 : 1);
    } catch (...) {
      _exit(1);
    }
  }
}

Child::~Child() {
  if (id_ > 0) {
    signal(SIGKILL);
    wait();
  }
}

bool Child::wait() {
  int status = 1;
  waitpid(std::exchange(id_, 0), &status, 0);
  return status == 0;
}

void Child::signal(int number) const {
  if (id_ > 0) {
    kill(id_, number);
  }
}

RedisServer::RedisServer(std::vector<std::string> options)
    : options_(std::move(options)), port_(free_port()) {
  std::signal(SIGPIPE, SIG_IGN);
  start();
}

void RedisServer::start() {
  const std::string log = folder_.path() + "/" + random_id(8);
  std::vector<std::string> words = {"redis-server",        "--bind",    "127.0.0.1", "--port",
                                    std::to_string(port_), "--save",    "",          "--dir",
                                    folder_.path(),        "--logfile", log};
  words.insert(words.end(), options_.begin(), options_.end());
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  process_.emplace([&] { return execvp(arguments[0], arguments.data()) == 0; });
  for (int tries = 0; !contains(read_file(log).value_or(""), "Ready to accept"); ++tries) {
    if (tries == 4000) {
      throw std::runtime_error("redis-server did not start; is it installed? " + read_file(log).value_or(""));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

std::string RedisServer::url(std::string_view login, std::string_view path) const {
  return fmt::format("redis://{}127.0.0.1:{}{}", login, port_, path);
}

}  // namespace weir::store
