// The near end of a channel to a remote server, which writes down all that it hears.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "weir/json/build.hpp"
#include "weir/transport/http/remote.hpp"

namespace weir::transport::http {

class Caller final : Channel::Listener {
public:
  Caller(async::Loop& loop, Remote remote) : channel(connect(loop, std::move(remote), *this)) {}

  /// With no id, a notification.
  void send(std::optional<RequestId> id, const std::string& method,
            const std::string& version = "2025-11-25") const {
    json::Object message;
    if (id) {
      message.set("id", *id);
    }
    channel->send({.text = message.set("method", method).text(),
                   .id = id,
                   .method = method,
                   .params = json::Object().set("name", "t").document(),
                   .protocol_version = method == "initialize" ? "" : version});
  }

  std::vector<std::string> heard;
  std::unique_ptr<Channel> channel;

private:
  void on_message(json::Document message, std::optional<RequestId> during) override {
    const bool tied = during && message["method"];
    heard.push_back(message.root().compact() + (tied ? fmt::format(" during {}", *during) : ""));
  }
  void on_failure(RequestId id, Failure failure) override {
    constexpr std::array kinds{"rejected", "session_expired", "login_needed", "broken"};
    heard.push_back(
        fmt::format("{} {}: {}", id, kinds.at(static_cast<std::size_t>(failure.kind)), failure.message));
  }
  void on_closed(Error cause) override { heard.push_back("closed: " + cause.message); }
};

}  // namespace weir::transport::http
