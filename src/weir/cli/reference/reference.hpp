// The manual page and the shells' completions, made from the commands' options.
#pragma once

#include <string>
#include <vector>

#include "weir/cli/command.hpp"

namespace weir::cli {

/// A command's options, by where they stand on the command line.
struct Usage {
  explicit Usage(Command& command);

  std::string name;
  std::string summary;
  std::vector<Option> flags;
  std::vector<Option> positionals;
  std::optional<Option> after_dashes;
};

using Usages = std::vector<Usage>;

bool takes_value(const Option& option);
bool repeats(const Option& option);
/// Whether a shell should offer file names for its value. Any positional argument may be one.
bool takes_path(const Option& option);
/// What the value is called, such as `FILE`.
std::string placeholder(const Option& option);

std::string manual_page(const Usages& commands);
std::string bash_completions(const Usages& commands);
std::string zsh_completions(const Usages& commands);
std::string fish_completions(const Usages& commands);

}  // namespace weir::cli
