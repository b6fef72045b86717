// A legacy server asks its questions in the middle of a call; a modern host can only be asked in a result.
// So the call is parked, still open on the server, while the host is told `input_required`, and its retry
// resumes that same call. Nothing runs twice.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "weir/async/loop.hpp"
#include "weir/upstream/input.hpp"

namespace weir::upstream {

class Parking {
public:
  explicit Parking(async::Loop& loop) : loop_(loop) {}

  /// Whether this is a host's retry of a call that was parked, here or elsewhere.
  static bool is_retry(const Request& request);

  async::Task<protocol::Reply> start(Send send, Request request, std::shared_ptr<Exchange> exchange);
  async::Task<protocol::Reply> resume(Request retry, std::shared_ptr<Exchange> exchange);

  bool empty() const { return parked_.empty(); }

private:
  class Call;
  struct Parked {
    std::shared_ptr<Call> call;
    async::Timer expiry;
  };

  async::Task<protocol::Reply> attend(std::shared_ptr<Call> call, std::shared_ptr<Exchange> exchange);

  async::Loop& loop_;
  /// By `requestState`: unguessable, good for one retry, and known only to this caller's server.
  std::map<std::string, Parked> parked_;
};

}  // namespace weir::upstream
