// A server that weir starts, and talks to over its standard input and output.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "weir/async/loop.hpp"
#include "weir/base/result.hpp"
#include "weir/transport/channel.hpp"

namespace weir::transport {

struct Command {
  /// The program, then its arguments. No shell reads them.
  std::vector<std::string> arguments;
  /// Added to weir's own.
  std::map<std::string, std::string> environment;
  /// Empty for weir's own.
  std::string folder;
  /// If set, it takes the server's stderr and its stray lines on stdout, in place of weir's own stderr.
  std::function<void(std::string_view)> on_noise;
};

/// The path of the program.
Result<std::string> locate(const Command& command);

Result<std::unique_ptr<Channel>> launch(async::Loop& loop, const Command& command,
                                        Channel::Listener& listener);

}  // namespace weir::transport
