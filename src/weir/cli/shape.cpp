// weir shape: what a model would be shown for a result, and for its calls of read_result.
#include <algorithm>

#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/cli/commands.hpp"
#include "weir/cli/gateway_options.hpp"
#include "weir/cli/print.hpp"
#include "weir/json/build.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/shaper.hpp"
#include "weir/store/open.hpp"

namespace weir::cli {
namespace {

bool is_tool_result(json::Value value) {
  const auto belongs = [](json::Value member) {
    const std::string key = member.key();
    return key == "content" || key == "structuredContent" || key == "isError" || key == "_meta" ||
           key == "resultType";
  };
  const auto is_block = [](json::Value block) { return block["type"].is_string(); };
  return value["content"].is_array() && std::ranges::all_of(value, belongs) &&
         std::ranges::all_of(value["content"], is_block);
}

/// A saved CallToolResult is itself, and any other file is the text of one block.
Result<json::Document> as_tool_result(std::string bytes) {
  const auto text = std::make_shared<const std::string>(std::move(bytes));
  if (!json::is_utf8(*text)) {
    const std::string repaired = utf8::repair(*text);
    const auto bad = std::ranges::mismatch(*text, repaired).in1;
    return fail(
        "line {} is not UTF-8; convert the file first, as with iconv -f UTF-16 (or -f WINDOWS-1252) -t UTF-8",
        1 + std::count(text->begin(), bad, '\n'));
  }
  if (trim(*text).starts_with('{')) {
    if (auto saved = json::Document::parse(text); saved && is_tool_result(saved->root())) {
      return *std::move(saved);
    }
  }
  // The builders would copy the text at each level.
  std::string result;
  result.reserve(2 * text->size());
  result += R"({"content":[{"type":"text","text":)";
  json::append_quoted(result, *text);
  return json::Document::of(std::move(result) + "}]}");
}

/// With no host named, none's caps apply.
results::Budget budget_of(const config::Config& config) {
  return config.host.empty() ? results::Budget{.tokens = config.budget}
                             : config::budget_for(config.budget, *config.profiles.find(config.host).value());
}

class Shape final : public Command {
public:
  std::string name() const override { return "shape"; }
  std::string summary() const override { return "Print what a model would be shown for a result"; }

  std::vector<Option> options() override {
    std::vector<Option> options = {
        {"FILE", &file_, "A result's text, or a whole CallToolResult; - is standard input"},
        {"--result", &result_, "Read a result from an earlier run instead of FILE", "ID"},
        {"--cursor", &cursor_, "Read on from a page of an earlier run", "CURSOR"},
        {"--sql", &sql_, "One SQLite SELECT on the table t", "QUERY"},
        {"--fields", &fields_, "Show these columns, separated by commas", "NAMES"},
        {"--path", &path_, "Read one part, such as [3].body", "PATH"},
        {"--grep", &grep_, "Show the rows or lines that match", "PATTERN"},
        {"--lines", &lines_, "Show lines 120-180, or -50 for the last 50", "RANGE"},
        {"--since", &since_, "Show what changed since this earlier result", "ID"},
        {"--full", &full_, "Show the exact original, a page at a time"},
    };
    for (Option& option : settings_.options()) {
      if (option.name == "--config" || option.name == "--host" || option.name == "--budget" ||
          option.name == "--store") {
        options.push_back(std::move(option));
      }
    }
    return options;
  }

  Result<int> run() override {
    const int sources = (file_.empty() ? 0 : 1) + (result_.empty() && cursor_.empty() ? 0 : 1);
    if (sources != 1) {
      return fail("give either FILE, or --result or --cursor from an earlier run");
    }
    const auto config = settings_.load_settings();
    if (!config) {
      return fail(config.error());
    }
    const auto store = store::open(config->store, config->retention);
    results::Shaper shaper(*store);
    const results::Call call = {
        .caller = "shape", .tool = "weir shape " + file_, .budget = budget_of(*config)};
    if (file_.empty()) {
      return read(shaper, call);
    }
    return read_file(file_).and_then(as_tool_result).and_then([&](const json::Document& result) {
      return shape(shaper, call, result);
    });
  }

private:
  bool has_query() const { return full_ || !(sql_ + fields_ + path_ + grep_ + lines_ + since_).empty(); }

  Result<int> shape(results::Shaper& shaper, const results::Call& call, const json::Document& result) {
    if (has_query()) {
      return shaper.keep(call, result).map([&](const std::string& id) {
        result_ = id;
        return read(shaper, call);
      });
    }
    const auto page = shaper.shape(call, result);
    print_text(stdout, shown_text((page ? json::Document::of(*page) : result).root()), !page);
    return 0;
  }

  int read(results::Shaper& shaper, results::Call call) const {
    call.arguments = json::Object()
                         .add("result", result_)
                         .add("cursor", cursor_)
                         .add("sql", sql_)
                         .add("fields", fields_)
                         .add("path", path_)
                         .add("grep", grep_)
                         .add("lines", lines_)
                         .add("since", since_)
                         .add("full", full_)
                         .document();
    const auto reply = json::Document::of(shaper.read(call));
    const bool is_error = reply["isError"].is_true();
    print_text(is_error ? stderr : stdout, shown_text(reply.root()),
               !is_error && (full_ || !cursor_.empty()));
    return is_error ? 1 : 0;
  }

  std::string file_;
  std::string result_;
  std::string cursor_;
  std::string sql_;
  std::string fields_;
  std::string path_;
  std::string grep_;
  std::string lines_;
  std::string since_;
  bool full_ = false;
  GatewayOptions settings_;
};

}  // namespace

std::unique_ptr<Command> shape_command() {
  return std::make_unique<Shape>();
}

}  // namespace weir::cli
