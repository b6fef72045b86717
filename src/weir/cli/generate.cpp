// weir generate: the manual page, or a shell's completions.
#include <map>

#include "weir/cli/commands.hpp"
#include "weir/cli/reference/reference.hpp"

namespace weir::cli {
namespace {

class Generate final : public Command {
public:
  std::string name() const override { return "generate"; }
  std::string summary() const override { return "Print the manual page, or a shell's completions"; }

  std::vector<Option> options() override {
    return {{.name = "KIND",
             .target = &kind_,
             .help = "What to print",
             .choices = {"man", "bash", "zsh", "fish"},
             .required = true}};
  }

  Result<int> run() override {
    const std::map<std::string, std::string (*)(const Usages&)> writers = {{"man", manual_page},
                                                                           {"bash", bash_completions},
                                                                           {"zsh", zsh_completions},
                                                                           {"fish", fish_completions}};
    const auto commands = all_commands();
    Usages usages;
    for (const auto& command : commands) {
      usages.emplace_back(*command);
    }
    fmt::print("{}", writers.at(kind_)(usages));
    return 0;
  }

private:
  std::string kind_;
};

}  // namespace

std::unique_ptr<Command> generate_command() {
  return std::make_unique<Generate>();
}

}  // namespace weir::cli
