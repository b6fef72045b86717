#include <algorithm>
#include <cstdio>
#include <span>
#include <string_view>

#include <CLI/CLI.hpp>

#include "weir/base/heap.hpp"
#include "weir/base/log.hpp"
#include "weir/base/terminal.hpp"
#include "weir/base/text.hpp"
#include "weir/cli/command.hpp"

namespace weir::cli {
namespace {

constexpr int failure_status = 2;

void declare(CLI::App& app, const Option& option, const std::vector<std::string>& after_dashes) {
  if (option.name.ends_with("...")) {
    *std::get<std::vector<std::string>*>(option.target) = after_dashes;
    app.footer(fmt::format("After --:\n  {:<28}{}", option.name, option.help));
    return;
  }
  CLI::Option* declared = std::visit(
      [&]<class Target>(Target* target) {
        if constexpr (std::is_same_v<Target, bool>) {
          return app.add_flag(option.name, *target, option.help);
        } else if constexpr (std::is_same_v<Target, std::optional<std::size_t>>) {
          const auto keep = [target](std::size_t number) { *target = number; };
          return app.add_option_function<std::size_t>(option.name, keep, option.help)
              ->check(CLI::NonNegativeNumber.description(""));
        } else {
          return app.add_option(option.name, *target, option.help);
        }
      },
      option.target);
  declared->type_name(option.value_name)->envname(option.variable)->required(option.required);
  if (option.name.starts_with('-')) {
    declared->allow_extra_args(false);
  }
  if (!option.choices.empty()) {
    declared->check(CLI::IsMember(option.choices));
  }
}

Result<int> dispatch(std::span<char*> arguments) {
  const auto dashes = std::ranges::find(arguments, std::string_view("--"));
  const std::vector<std::string> after_dashes(dashes == arguments.end() ? dashes : dashes + 1,
                                              arguments.end());

  CLI::App app("An MCP gateway that keeps tool results and definitions within a token budget.", "weir");
  app.set_version_flag("--version", "weir " WEIR_VERSION);
  app.require_subcommand(0, 1);
  const auto commands = all_commands();
  std::vector<std::string> names;
  for (const auto& command : commands) {
    names.push_back(command->name());
    CLI::App* parser = app.add_subcommand(command->name(), command->summary());
    if (arguments.size() > 1 && command->name() == arguments[1]) {
      for (const Option& option : command->options()) {
        declare(*parser, option, after_dashes);
      }
    }
  }
  if (arguments.size() > 1 && arguments[1][0] != '-' && std::ranges::count(names, arguments[1]) == 0) {
    const auto meant = nearest(arguments[1], names, 1);
    return fail("no command named '{}'; try weir {}", arguments[1], meant.empty() ? "--help" : meant.front());
  }
  try {
    app.parse(static_cast<int>(dashes - arguments.begin()), arguments.data());
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : failure_status;
  }
  for (const auto& command : commands) {
    if (app.got_subcommand(command->name())) {
      return command->run();
    }
  }
  std::fputs(app.help().c_str(), stderr);
  return failure_status;
}

}  // namespace
}  // namespace weir::cli

int main(int argc, char** argv) {
  weir::survive_failed_writes();
  weir::tune_heap();
  try {
    const auto status = weir::cli::dispatch(std::span(argv, argc));
    if (status) {
      return *status;
    }
    weir::log_line(status.error().message);
  } catch (const std::exception& error) {
    weir::log_line(error.what());
  }
  return weir::cli::failure_status;
}
