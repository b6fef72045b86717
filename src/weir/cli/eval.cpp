// weir eval: whether a model picks tools as well through weir as without it.
#include <array>

#include "weir/base/system.hpp"
#include "weir/cli/commands.hpp"
#include "weir/cli/print.hpp"
#include "weir/cli/tool_options.hpp"
#include "weir/eval/endpoint.hpp"
#include "weir/eval/report.hpp"
#include "weir/eval/rounds.hpp"
#include "weir/json/build.hpp"

namespace weir::cli {
namespace {

constexpr int waiting_status = 3;
constexpr std::size_t default_max_drop = 2;

/// Raw, then through weir.
using Trials = std::array<eval::Trial, 2>;

class Eval final : public Command {
public:
  std::string name() const override { return "eval"; }
  std::string summary() const override { return "Check that a model picks the right tools through weir"; }

  std::vector<Option> options() override {
    return tools_.options({
        {.name = "CASES",
         .target = &cases_file_,
         .help = "Requests and their right tools, as JSON Lines",
         .required = true},
        {"--endpoint", &url_, "Ask the model at this API, such as https://example.com/v1", "URL",
         "WEIR_ENDPOINT"},
        {"--model", &model_, "The model to ask", "NAME", "WEIR_MODEL"},
        {"--api", &api_, "The endpoint's kind (default openai)", "API", "WEIR_API", {"openai", "anthropic"}},
        {"--key-variable", &key_variable_, "The variable that holds the key (default WEIR_API_KEY)", "NAME"},
        {"--jobs", &jobs_, "How many cases to ask at once (default 4)", "COUNT"},
        {"--export", &folder_, "Write prompts here, and score the answers saved beside them", "FOLDER"},
        {"--max-drop", &max_drop_, "Fail if accuracy drops by more (default 2)", "POINTS"},
        {"--json", &json_, "Print the report as JSON"},
    });
  }

  Result<int> run() override {
    if (const Result<> checked = check_options(); !checked) {
      return fail(checked.error());
    }
    return read_file(cases_file_).and_then([&](const std::string& cases) {
      return tools_.load().and_then([&](const OfferedTools& offered) { return evaluate(offered, cases); });
    });
  }

private:
  Result<> check_options() const {
    if (url_.empty() != model_.empty()) {
      return fail("--endpoint and --model go together");
    }
    if (!url_.empty() && !folder_.empty()) {
      return fail("give either --endpoint or --export, not both");
    }
    // The name is not repeated, in case it is the key itself.
    if (!key_variable_.empty() && !environment_variable(key_variable_)) {
      return fail("the variable that --key-variable names is not set");
    }
    return jobs_ == 0 ? fail("--jobs must be at least 1") : Result<>();
  }

  Result<int> evaluate(const OfferedTools& offered, std::string_view cases_text) const {
    for (const catalog::Source& source : offered.sources) {
      if (!source.failure.empty()) {
        return fail("a score without {} would mislead: {}", source.server, source.failure);
      }
    }
    const catalog::Catalog catalog(offered.sources, offered.options);
    const auto cases = eval::read_cases(cases_file_, cases_text, catalog.tools());
    if (!cases) {
      return fail(cases.error());
    }
    const auto raw = eval::Listing::raw(catalog, offered.sources);
    const auto shaped = eval::Listing::through_weir(catalog, offered.budget);
    if (url_.empty() && folder_.empty()) {
      return print(eval::measure_recall(raw, shaped, catalog, *cases));
    }
    Trials trials{eval::Trial(raw, *cases), eval::Trial(shaped, *cases)};
    return (folder_.empty() ? ask_endpoint(trials) : exchange_files(trials)).map([&](bool are_over) {
      return are_over ? print(eval::compare(trials[0], trials[1], max_drop_.value_or(default_max_drop)))
                      : waiting_status;
    });
  }

  Result<bool> ask_endpoint(Trials& trials) const {
    eval::Endpoint endpoint{
        .url = url_,
        .dialect = api_ == "anthropic" ? &eval::Dialect::anthropic() : &eval::Dialect::openai(),
        .model = model_,
        .key = environment_variable(key_variable_.empty() ? "WEIR_API_KEY" : key_variable_).value_or("")};
    endpoint.jobs = jobs_.value_or(endpoint.jobs);
    for (eval::Trial& trial : trials) {
      async::Loop loop;
      if (const Result<> asked = loop.run(eval::ask_model(loop, endpoint, trial)); !asked) {
        return fail(asked.error());
      }
    }
    return true;
  }

  /// False while a round waits for its answers.
  Result<bool> exchange_files(Trials& trials) const {
    json::Array waiting;
    std::string text;
    for (eval::Trial& trial : trials) {
      const auto open = eval::play_rounds(trial, folder_);
      if (!open) {
        return fail(open.error());
      }
      if (const auto& round = *open) {
        waiting.add(json::Object().set("prompt", round->prompt_file).set("answers", round->answers_file));
        text += fmt::format("Give {} to a model, and save its reply as {}\n", round->prompt_file,
                            round->answers_file);
      }
    }
    if (!waiting.empty()) {
      print({.text = text + "Then run this command again.",
             .json = json::Object().set("waiting", waiting).text()});
    }
    return waiting.empty();
  }

  int print(const eval::Report& report) const {
    print_text(stdout, json_ ? report.json : report.text);
    return report.passed ? 0 : 1;
  }

  ToolOptions tools_;
  std::string cases_file_;
  std::string url_;
  std::string model_;
  std::string api_;
  std::string key_variable_;
  std::optional<std::size_t> jobs_;
  std::string folder_;
  std::optional<std::size_t> max_drop_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> eval_command() {
  return std::make_unique<Eval>();
}

}  // namespace weir::cli
