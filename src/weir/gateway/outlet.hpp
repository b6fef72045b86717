// Where messages to a host go: standard output, or one HTTP response.
#pragma once

#include <memory>
#include <optional>
#include <string>

namespace weir::gateway {

struct Response {
  std::string text;
  /// HTTP turns some of these into a status.
  std::optional<std::int64_t> error_code;
};

class Outlet {
public:
  virtual ~Outlet() = default;

  /// A notification or a request. After `finish` it may be dropped.
  virtual void send(std::string message) = 0;
  /// True while the host is not reading: notifications are then dropped rather than queued without end.
  virtual bool is_congested() const { return false; }
  /// Called once for each message received; with nothing where no reply is due.
  virtual void finish(std::optional<Response> response) = 0;
};

/// Gathers the responses to the `size` messages of a batch into one.
std::shared_ptr<Outlet> batch_outlet(std::shared_ptr<Outlet> outlet, std::size_t size);

}  // namespace weir::gateway
