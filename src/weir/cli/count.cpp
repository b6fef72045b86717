// weir count: the exact number of tokens in a file.
#include "weir/base/system.hpp"
#include "weir/cli/commands.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::cli {
namespace {

class Count final : public Command {
public:
  std::string name() const override { return "count"; }
  std::string summary() const override { return "Count the o200k_base tokens in a file"; }

  std::vector<Option> options() override {
    return {
        {.name = "FILE", .target = &file_, .help = "The file, or - for standard input", .required = true}};
  }

  Result<int> run() override {
    return read_file(file_).map([](const std::string& text) {
      fmt::print("{}\n", tokens::count(text));
      return 0;
    });
  }

private:
  std::string file_;
};

}  // namespace

std::unique_ptr<Command> count_command() {
  return std::make_unique<Count>();
}

}  // namespace weir::cli
