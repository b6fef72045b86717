// weir audit: what servers cost, and what weir would save.
#include <filesystem>

#include "weir/audit/report.hpp"
#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/cli/commands.hpp"
#include "weir/cli/print.hpp"
#include "weir/cli/progress.hpp"
#include "weir/cli/survey_options.hpp"

namespace weir::cli {
namespace {

constexpr std::size_t default_top = 10;

class Audit final : public Command {
public:
  std::string name() const override { return "audit"; }
  std::string summary() const override { return "Show what servers cost in tokens, and what weir saves"; }

  std::vector<Option> options() override {
    return survey_.options({
        {"--json", &json_, "Print every figure as JSON"},
        {"--html", &html_file_, "Also write a page with charts; - prints only the page", "FILE"},
        {"--top", &top_, "How many of the heaviest tools and fields to show (default 10)", "COUNT"},
        {"--window", &window_, "The model's context window (default 200000)", "TOKENS"},
        {"--scale", &scale_, "The model's tokens for each o200k token, such as 1.6", "FACTOR"},
    });
  }

  Result<int> run() override {
    const auto measure = read_measure();
    if (!measure) {
      return fail(measure.error());
    }
    if (json_ && html_file_ == "-") {
      return fail("--json and --html - cannot both be printed; give --html a file");
    }
    // `--html *.json` must not cost a catalog.
    if (std::error_code missing;
        std::filesystem::exists(html_file_, missing) &&
        !contains(to_lower(std::filesystem::path(html_file_).extension().string()), ".htm")) {
      return fail("--html would replace {}; give it a file that ends in .html, or - to print the page",
                  html_file_);
    }
    return survey_.gather()
        .and_then([&](const audit::Survey& survey) { return weigh(survey, *measure); })
        .and_then([&](const audit::Report& report) { return print(report); });
  }

private:
  Result<audit::Measure> read_measure() const {
    audit::Measure measure;
    measure.window = window_.value_or(measure.window);
    measure.scale = json::Document::parse(scale_).value_or(json::Document()).root().number().value_or(0);
    if (measure.scale < 0.1 || measure.scale > 10) {
      return fail("--scale takes a number from 0.1 to 10, such as 1.6");
    }
    return measure.window == 0 ? fail("--window must be at least 1") : Result<audit::Measure>(measure);
  }

  static Result<audit::Report> weigh(const audit::Survey& survey, const audit::Measure& measure) {
    std::vector<std::string> failures;
    for (const audit::SurveyedServer& server : survey.servers) {
      if (!server.failure.empty()) {
        failures.push_back(fmt::format("{}: {}", server.name, server.cause()));
      }
    }
    if (failures.size() == survey.servers.size()) {
      return fail("no server answered ({}); weir doctor says what to do", join(failures, "; "));
    }
    ProgressLine line;
    return audit::make_report(survey, measure, line.reporter());
  }

  Result<int> print(const audit::Report& report) const {
    const std::size_t top = top_.value_or(default_top);
    const int status = report.is_complete() ? 0 : 1;
    if (html_file_ == "-") {
      print_text(stdout, audit::to_html(report, top));
      return status;
    }
    print_text(stdout, json_ ? audit::to_json(report) : audit::to_text(report, top));
    std::fflush(stdout);
    return html_file_.empty()
               ? status
               : write_file(html_file_, audit::to_html(report, top)).map([&] { return status; });
  }

  SurveyOptions survey_;
  bool json_ = false;
  std::string html_file_;
  std::optional<std::size_t> top_;
  std::optional<std::size_t> window_;
  std::string scale_ = "1";
};

}  // namespace

std::unique_ptr<Command> audit_command() {
  return std::make_unique<Audit>();
}

}  // namespace weir::cli
