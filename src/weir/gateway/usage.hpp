// Notes what one request received and sent, and hands that to the statistics once the reply has left.
// It only copies names and pointers, and does nothing at all without a recorder.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "weir/protocol/message.hpp"
#include "weir/stats/recorder.hpp"

namespace weir::upstream {
class Server;
}

namespace weir::gateway {

class Usage {
public:
  /// `recorder` may be null.
  void begin(stats::Recorder* recorder, const protocol::Message& request);

  void route(const catalog::Forward& route);
  void receive(const upstream::Server& server, std::string_view tool, const protocol::Reply& reply);
  /// The reply to any request about a task. `tool` is the name that the model knows.
  void receive_task(const upstream::Server& server, std::string_view tool, const protocol::Reply& reply);
  /// Counts what was received now, so as not to keep it. It takes milliseconds, so it is for a worker.
  void count_received();
  void list(const std::string& caller, const catalog::Catalog& catalog, std::size_t phase,
            const upstream::Server& first);
  void answer(const protocol::Reply& reply);

  void end(bool was_sent);

private:
  enum class Kind { other, call, task_status };

  stats::Recorder* recorder_ = nullptr;
  Kind kind_ = Kind::other;
  stats::Call call_;
  std::optional<stats::Listing> listing_;
};

}  // namespace weir::gateway
