// Splits a byte stream into JSON messages, one a line. Pure: it reads nothing itself.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "weir/base/result.hpp"
#include "weir/json/value.hpp"
#include "weir/transport/bad_line.hpp"
#include "weir/transport/channel.hpp"

namespace weir::transport {

using Frame = tl::expected<json::Document, BadLine>;

class Framer {
public:
  /// Takes the work of parsing a line, and its size.
  using Postpone = std::function<void(std::function<Frame()>, std::size_t)>;

  explicit Framer(std::function<void(Frame)> deliver, std::size_t limit = max_message_bytes);

  /// A large reply then goes to `postpone`, as the work of parsing it, rather than to `deliver`. Other
  /// messages may overtake it: only requests and notifications need their order.
  void postpone_large_replies(Postpone postpone);

  void feed(std::string_view bytes);
  /// Delivers a last line that has no line break.
  void finish();
  /// What it holds of a line that has not ended.
  std::size_t pending_bytes() const { return line_.size(); }
  /// A line that goes on and on past the limit will never give its id.
  bool is_endless() const { return skipped_ > limit_; }

private:
  void pass_on(std::string line);
  void append(std::string_view bytes);

  std::function<void(Frame)> deliver_;
  Postpone postpone_;
  std::size_t limit_;
  /// Past the limit, only its two ends.
  std::string line_;
  std::size_t skipped_ = 0;
};

}  // namespace weir::transport
