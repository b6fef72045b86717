#include "weir/serve/outlets.hpp"

namespace weir::serve {
namespace {

using protocol::ErrorCode;

int status_of(const gateway::Response& response, protocol::Era era) {
  const auto has = [&](ErrorCode code) { return response.error_code == static_cast<int>(code); };
  if (has(ErrorCode::invalid_request)) {
    return 400;
  }
  if (era == protocol::Era::legacy) {
    return 200;
  }
  if (has(ErrorCode::header_mismatch) || has(ErrorCode::capability_needed) ||
      has(ErrorCode::unsupported_version)) {
    return 400;
  }
  return has(ErrorCode::method_not_found) ? 404 : 200;
}

}  // namespace

PostOutlet::PostOutlet(std::shared_ptr<EventStream> events, std::shared_ptr<http::Exchange> exchange,
                       protocol::Era era, http::Headers headers)
    : StreamOutlet(std::move(events)),
      exchange_(std::move(exchange)),
      era_(era),
      headers_(std::move(headers)) {
  stream().attach(exchange_, headers_);
}

void PostOutlet::finish(std::optional<gateway::Response> response) {
  if (!response) {
    exchange_->reply(202);
  } else if (stream().has_begun()) {
    stream().send(response->text);
  } else {
    reply_json(*exchange_, status_of(*response, era_), std::move(response->text), headers_);
  }
  exchange_.reset();
  stream().end();
  finished.set(response ? response->error_code : std::nullopt);
}

}  // namespace weir::serve
