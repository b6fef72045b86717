// Reads one HTTP/1 request from bytes as they arrive. Pure, and the only user of Beast, which is slow to
// build.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "weir/transport/http/server.hpp"

namespace weir::transport::http {

struct Refusal {
  int status = 0;
  std::string reason;
};

class RequestParser {
public:
  explicit RequestParser(const ServerLimits& limits);
  ~RequestParser();

  /// Takes what it can from the front of `input`, and never more than this request.
  tl::expected<void, Refusal> feed(std::string& input);

  bool has_head() const;
  bool is_done() const;
  /// These need the head.
  bool wants_keep_alive() const;
  bool is_http_1_0() const;

  Incoming& head();
  std::string& body();

private:
  class Beast;
  ServerLimits limits_;
  std::unique_ptr<Beast> beast_;
};

/// Such as "Not Found".
std::string_view reason_phrase(int status);

}  // namespace weir::transport::http
