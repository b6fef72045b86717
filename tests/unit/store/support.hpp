// What the tests of stores share: a clock to move, scratch folders, child processes and a Redis server.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <sys/types.h>

#include "weir/store/store.hpp"

namespace weir::store {

template <class T>
testing::AssertionResult succeeded(const Result<T>& result) {
  return result ? testing::AssertionSuccess() : testing::AssertionFailure() << result.error().message;
}

template <class T>
testing::AssertionResult failed_with(const Result<T>& result, std::string_view part) {
  if (result) {
    return testing::AssertionFailure() << "it succeeded";
  }
  return testing::AssertionResult(result.error().message.find(part) != std::string::npos)
         << result.error().message;
}

/// The original's bytes, or `expired: CALL`, `unknown` or `error: MESSAGE`.
std::string look_up(Store& store, const Key& key);

/// Bytes that do not compress.
std::string noise(std::size_t size, unsigned seed);

/// Moves a microsecond each time it is read, so that no two uses tie.
class TestClock {
public:
  void advance(std::chrono::microseconds by) { offset_ += by.count(); }
  Retention drive(Retention retention);

private:
  Time start_ = std::chrono::system_clock::now();
  std::atomic<std::int64_t> offset_ = 0;
};

class ScratchFolder {
public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::string& path() const { return path_; }

private:
  std::string path_;
};

/// A forked process, killed at the end of its scope or of the tests. No store may be open when it starts.
class Child {
public:
  explicit Child(const std::function<bool()>& work);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  /// Whether the work returned true.
  bool wait();
  void signal(int number) const;

private:
  pid_t id_;
};

/// A redis-server of the tests' own, on a free loopback port.
class RedisServer {
public:
  explicit RedisServer(std::vector<std::string> options = {});

  void start();
  void stop() { process_.reset(); }
  void signal(int number) const { process_->signal(number); }
  /// `login` ends with its @.
  std::string url(std::string_view login = "", std::string_view path = "") const;

private:
  ScratchFolder folder_;
  std::vector<std::string> options_;
  int port_;
  std::optional<Child> process_;
};

}  // namespace weir::store
