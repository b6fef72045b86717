// weir shape: what a model would be shown for a result, and for its calls of read_result.
#include <algorithm>

#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/cli/commands.hpp"
#include "weir/cli/print.hpp"
#include "weir/hosts/profile.hpp"
#include "weir/json/build.hpp"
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
json::Document as_tool_result(const std::string& bytes) {
  const auto text = std::make_shared<const std::string>(utf8::repair(bytes));
  if (auto saved = json::Document::parse(text); saved && is_tool_result(saved->root())) {
    return *std::move(saved);
  }
  return json::Object()
      .add("content", json::Array().add(json::Object().add("type", "text").add("text", *text)))
      .document();
}

class Shape final : public Command {
public:
  std::string name() const override { return "shape"; }
  std::string summary() const override { return "Print what a model would be shown for a result"; }

  std::vector<Option> options() override {
    return {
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
        {"--host", &host_, "Keep within this host's caps too", "NAME", "WEIR_HOST"},
        {"--budget", &budget_, "The most tokens in a page (default 8000)", "TOKENS", "WEIR_BUDGET"},
        {"--store", &store_, "Where originals are kept: a folder or a redis:// URL", "LOCATION",
         "WEIR_STORE"},
    };
  }

  Result<int> run() override {
    const int sources = (file_.empty() ? 0 : 1) + (result_.empty() && cursor_.empty() ? 0 : 1);
    if (sources != 1) {
      return fail("give either FILE, or --result or --cursor from an earlier run");
    }
    const auto budget = choose_budget();
    if (!budget) {
      return fail(budget.error());
    }
    const auto store = store::open(store_.empty() ? state_folder() : store_);
    results::Shaper shaper(*store);
    const results::Call call = {.caller = "shape", .tool = "weir shape " + file_, .budget = *budget};
    if (file_.empty()) {
      return read(shaper, call);
    }
    return read_file(file_).map(as_tool_result).and_then([&](const json::Document& result) {
      return shape(shaper, call, result);
    });
  }

private:
  Result<results::Budget> choose_budget() const {
    results::Budget budget;
    budget.tokens = budget_.value_or(budget.tokens);
    if (budget.tokens < results::smallest_budget.tokens) {
      return fail("--budget must be at least {}", results::smallest_budget.tokens);
    }
    if (host_.empty()) {
      return budget;
    }
    const hosts::Profiles profiles;
    return profiles.find(host_).map([&](const hosts::Profile* host) {
      return results::Budget{budget.tokens, host->max_bytes, host->max_error_bytes, host->max_lines,
                             host->read_by_scripts};
    });
  }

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
  std::string host_;
  std::optional<std::size_t> budget_;
  std::string store_;
};

}  // namespace

std::unique_ptr<Command> shape_command() {
  return std::make_unique<Shape>();
}

}  // namespace weir::cli
