// Splits a byte stream into JSON messages, one a line. Pure: it reads nothing itself.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "weir/base/result.hpp"
#include "weir/json/value.hpp"
#include "weir/transport/channel.hpp"

namespace weir::transport {

/// A line that is not JSON, or is too long.
struct BadLine {
  std::string cause;
  /// Its beginning, for the log.
  std::string excerpt;
  /// The JSON text of its id, if it looks like JSON-RPC and the id is at either end. With it, the one
  /// request concerned gets an error rather than silence.
  std::string id;
};

using Frame = tl::expected<json::Document, BadLine>;

class Framer {
public:
  explicit Framer(std::function<void(Frame)> deliver, std::size_t limit = max_message_bytes);

  /// A large reply then goes to `postpone`, as the work of parsing it, rather than to `deliver`. Other
  /// messages may overtake it: only requests and notifications need their order.
  void postpone_large_replies(std::function<void(std::function<Frame()>)> postpone);

  void feed(std::string_view bytes);
  /// Delivers a last line that has no line break.
  void finish();
  /// A line that goes on and on past the limit will never give its id.
  bool is_endless() const { return skipped_ > limit_; }

private:
  void pass_on(std::string line);
  void append(std::string_view bytes);

  std::function<void(Frame)> deliver_;
  std::function<void(std::function<Frame()>)> postpone_;
  std::size_t limit_;
  /// Past the limit, only its two ends.
  std::string line_;
  std::size_t skipped_ = 0;
};

}  // namespace weir::transport
