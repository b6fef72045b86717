// A modern server asks for input in its result; a legacy host expects real requests.
#pragma once

#include <functional>
#include <memory>

#include "weir/upstream/exchange.hpp"

namespace weir::upstream {

/// Sends one request to the server, on behalf of an exchange.
using Send = std::function<async::Task<protocol::Reply>(Request, std::shared_ptr<Exchange>)>;

/// Sends `request`, puts each round of `input_required` to the host, and retries with the answers.
async::Task<protocol::Reply> send_gathering_input(Send send, Request request,
                                                  std::shared_ptr<Exchange> exchange);

protocol::Client without_roots(protocol::Client client);
/// A modern host can send answers that nobody asked for.
Request without_roots(Request request);

}  // namespace weir::upstream
