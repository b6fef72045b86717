// A loop that a test turns by hand, and scripted HTTP servers on this machine.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <gmock/gmock-matchers.h>
#include <gtest/gtest.h>

#include "weir/async/loop.hpp"
#include "weir/json/value.hpp"
#include "weir/transport/http/server.hpp"

namespace weir::transport::http {

/// A request that a mock has received. Its response stays open until `reply` or `end`.
struct Seen : Incoming {
  std::string header(std::string_view name) const { return find_header(headers, name).value_or("(none)"); }
  json::Document json() const { return json::Document::parse(body).value_or(json::Document()); }

  void reply(int status, std::string text = {}, Headers more = {}) const;
  void stream(std::string events) const;
  void end() const { ended.set(true); }
  bool is_disconnected() const { return exchange->disconnected().is_set(); }

  std::string body;
  std::shared_ptr<Exchange> exchange;
  async::Promise<bool> ended;
};

class Mock {
public:
  using Script = std::function<void(const Seen&)>;
  Mock(async::Loop& loop, Script script, ServerLimits limits = {});

  std::string url(std::string_view path = "") const;

  std::deque<Seen> seen;
  std::unique_ptr<Server> server;

private:
  async::Task<> handle(std::shared_ptr<Exchange> exchange);
  Script script_;
};

/// Each test has a state folder of its own.
class Rig : public testing::Test {
public:
  ~Rig() override;

protected:
  Rig();

  /// Turns the loop until `done`. Throws if that never comes.
  void until(const std::function<bool()>& done);

  template <class T>
  T await(async::Task<T> task) {
    std::optional<T> value;
    loop.spawn(keep(std::move(task), value));
    until([&] { return value.has_value(); });
    return std::move(*value);
  }
  void await(async::Task<> task);

  async::Loop loop;
  std::string state;

private:
  template <class T>
  static async::Task<> keep(async::Task<T> task, std::optional<T>& value) {
    value.emplace(co_await task);
  }
};

/// The message, or a mark that there was no error.
template <class Expected>
std::string error_of(const Expected& outcome) {
  return outcome ? "(no error)" : outcome.error().message;
}

}  // namespace weir::transport::http
