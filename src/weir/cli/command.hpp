// A subcommand. Its options are data, so that one source builds the parser, the manual and the completions,
// and only the parser pays for CLI11's headers.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "weir/base/result.hpp"

namespace weir::cli {

struct Option {
  /// `--flag`, or `NAME` for a positional argument. `COMMAND...` takes everything after `--`.
  std::string name;
  std::variant<bool*, std::string*, std::optional<std::size_t>*, std::vector<std::string>*> target;
  std::string help;
  /// What the help calls the value of a flag, such as `FILE`.
  std::string value_name;
  /// The variable that applies when the flag is absent.
  std::string variable;
  std::vector<std::string> choices;
  bool required = false;
};

class Command {
public:
  virtual ~Command() = default;

  virtual std::string name() const = 0;
  virtual std::string summary() const = 0;
  /// The targets are members of this object.
  virtual std::vector<Option> options() = 0;
  /// The exit status. An error is printed, and exits with 2.
  virtual Result<int> run() = 0;
};

/// In the order of the help.
std::vector<std::unique_ptr<Command>> all_commands();

}  // namespace weir::cli
