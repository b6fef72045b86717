// weir select: the tools that a user's message is likely to need.
#include <unordered_map>
#include <utility>

#include "weir/base/system.hpp"
#include "weir/cli/commands.hpp"
#include "weir/cli/print.hpp"
#include "weir/cli/tool_options.hpp"
#include "weir/json/build.hpp"

namespace weir::cli {
namespace {

/// The options under which every tool is listed, each under its own name.
catalog::Options listing_all(catalog::Options options) {
  options.mode = options.mode == catalog::Mode::lean ? catalog::Mode::lean : catalog::Mode::full;
  options.selected.clear();
  options.select_message.clear();
  options.phases.clear();
  return options;
}

std::string definitions_of(const catalog::Catalog& catalog, std::span<const catalog::Tool* const> tools) {
  const auto listed = json::Document::of(catalog.list());
  std::unordered_map<std::string, json::Value> by_name;
  for (const json::Value tool : listed.root()) {
    by_name[tool["name"].string()] = tool;
  }
  json::Array definitions;
  for (const catalog::Tool* tool : tools) {
    definitions.add(by_name.at(tool->name));
  }
  return json::Object().set("tools", definitions).text();
}

class Select final : public Command {
public:
  std::string name() const override { return "select"; }
  std::string summary() const override { return "Name the tools that a user's message is likely to need"; }

  std::vector<Option> options() override {
    return tools_.options({{.name = "MESSAGE",
                            .target = &message_,
                            .help = "The message, or - for standard input",
                            .required = true},
                           {"--json", &json_, "Print their definitions, as a tools/list result"}});
  }

  Result<int> run() override {
    const Result<std::string> message = message_ == "-" ? read_file(message_) : message_;
    if (!message) {
      return fail(message.error());
    }
    return tools_.load().map([&](OfferedTools offered) {
      const catalog::Catalog catalog(std::move(offered.sources), listing_all(std::move(offered.options)));
      print(catalog, catalog.select(*message));
      return 0;
    });
  }

private:
  void print(const catalog::Catalog& catalog, std::span<const catalog::Tool* const> selected) const {
    if (json_) {
      print_text(stdout, definitions_of(catalog, selected));
      return;
    }
    for (const catalog::Tool* tool : selected) {
      print_text(stdout, tool->name);
    }
  }

  ToolOptions tools_;
  std::string message_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> select_command() {
  return std::make_unique<Select>();
}

}  // namespace weir::cli
