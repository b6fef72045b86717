// weir lint: the context budget as a gate for CI.
#include "weir/lint/lint.hpp"

#include <algorithm>
#include <filesystem>

#include "weir/audit/host_limits.hpp"
#include "weir/base/log.hpp"
#include "weir/base/system.hpp"
#include "weir/base/utf8.hpp"
#include "weir/cli/commands.hpp"
#include "weir/cli/print.hpp"
#include "weir/cli/survey_options.hpp"
#include "weir/config/file.hpp"
#include "weir/lint/report.hpp"

namespace weir::cli {
namespace {

constexpr int found_status = 1;
constexpr int incomplete_status = 2;

/// As `weir audit` measures it.
lint::Sample measured(const audit::SampleCall& call, const hosts::Profiles& profiles) {
  const audit::ResultText text(call.result.root());
  lint::Sample sample{call.tool, call.arguments, call.result, text.tokens.larger};
  for (const hosts::Profile& host : profiles.all()) {
    if (audit::overflows(audit::HostLimits::of(host), text)) {
      sample.overflows.push_back(host.name);
    }
  }
  return sample;
}

/// A sample that failed shows nothing, and a gate must not pass for that.
std::vector<lint::Sample> usable_samples(const audit::SurveyedServer& server, const hosts::Profiles& profiles,
                                         std::vector<std::string>& failures) {
  constexpr std::size_t longest_quoted = 300;
  std::vector<lint::Sample> samples;
  for (const audit::SampleCall& call : server.samples) {
    if (call.failure.empty() && !call.result["isError"].is_true()) {
      samples.push_back(measured(call, profiles));
    } else {
      const std::string cause = call.failure.empty() ? shown_text(call.result.root()) : call.failure;
      failures.push_back(fmt::format("{}: the call of {} failed: {}", call.place, call.tool,
                                     utf8::prefix(cause, longest_quoted)));
    }
  }
  return samples;
}

lint::Outcome check_all(const audit::Survey& survey) {
  const config::Config& settings = survey.settings;
  const catalog::Options options = gateway::catalog_options(settings, gateway::configured_key(settings));
  lint::Outcome outcome;
  for (const audit::SurveyedServer& server : survey.servers) {
    for (const std::string& note : server.notes) {
      log_line(utf8::printable(server.name + ": " + note));
    }
    if (!server.failure.empty()) {
      outcome.failures.push_back(fmt::format("{} was not checked: {}", server.name, server.failure));
      continue;
    }
    const lint::Subject subject{server.source(), options,
                                usable_samples(server, settings.profiles, outcome.failures)};
    outcome.tools += server.tools.root().size();
    outcome.samples += subject.samples.size();
    std::ranges::move(lint::check(subject, settings.lint), std::back_inserter(outcome.findings.left));
  }
  return outcome;
}

class Lint final : public Command {
public:
  std::string name() const override { return "lint"; }
  std::string summary() const override { return "Check a server's tools against a context budget, for CI"; }

  std::vector<Option> options() override {
    std::vector<Option> options = survey_.options({
        {"--baseline", &baseline_, "Accept the findings in this file, unless they grow", "FILE"},
        {"--update-baseline", &updates_baseline_, "Write today's findings to that file"},
        {"--fail-on",
         &fail_on_,
         "The mildest level that exits with 1 (default warning)",
         "LEVEL",
         "",
         {"note", "warning", "error", "never"}},
        {"--json", &json_, "Print JSON"},
        {"--sarif", &sarif_, "Also write SARIF 2.1.0 to this file; - prints it alone", "FILE"},
        {"--source", &sources_, "A file that defines tools, so that findings get its lines; may be repeated",
         "FILE"},
    });
    // A gate that took these in silence would seem to enforce them.
    std::erase_if(options, [](const Option& option) {
      return option.name == "--budget" || option.name == "--host" || option.name == "--store";
    });
    return options;
  }

  Result<int> run() override {
    if (updates_baseline_ && baseline_.empty()) {
      return fail("--update-baseline needs --baseline FILE");
    }
    if (json_ && sarif_ == "-") {
      return fail("--json and --sarif - cannot both print; give --sarif a file");
    }
    const auto baseline = read_baseline();
    const auto survey = baseline.and_then([&](const json::Document& /*read*/) { return survey_.gather(); });
    if (!survey) {
      return fail(survey.error());
    }
    for (const std::string& note : survey->notes) {
      log_line(utf8::printable(note));
    }
    lint::Outcome outcome = check_all(*survey);
    return locate(*survey, outcome)
        .and_then([&] { return apply_baseline(*baseline, survey->servers.size() == 1, outcome); })
        .and_then([&] { return print(outcome); })
        .map([&] { return status_of(outcome); });
  }

private:
  /// Absent if there is none to compare with.
  Result<json::Document> read_baseline() const {
    if (baseline_.empty() || updates_baseline_) {
      return json::Document();
    }
    const auto text = read_file(baseline_);
    if (!text) {
      return fail("{}; --update-baseline writes one", text.error().message);
    }
    return json::Document::parse(config::blank_comments(*text)).map_error([&](const Error& error) {
      return Error{fmt::format("{}: {}", baseline_, error.message)};
    });
  }

  Result<> apply_baseline(json::Document baseline, bool one_server, lint::Outcome& outcome) const {
    if (updates_baseline_ && !outcome.failures.empty()) {
      outcome.failures.push_back(baseline_ + " was left as it was, since not everything could be checked");
    } else if (updates_baseline_) {
      const std::string text = lint::write_baseline(outcome.findings.left);
      if (auto written = write_file(baseline_, text); !written) {
        return written;
      }
      baseline = json::Document::of(text);
    }
    if (!baseline.root()) {
      return {};
    }
    return lint::compare_with_baseline(baseline.root(), outcome.findings.left, one_server)
        .map([&](lint::Comparison comparison) { outcome.findings = std::move(comparison); })
        .map_error(
            [&](const Error& error) { return Error{fmt::format("{}: {}", baseline_, error.message)}; });
  }

  Result<> locate(const audit::Survey& survey, lint::Outcome& outcome) const {
    for (const audit::SurveyedServer& server : survey.servers) {
      std::vector<std::string> tools;
      std::ranges::transform(server.tools.root(), std::back_inserter(tools),
                             [](json::Value tool) { return tool["name"].string(); });
      lint::Places& places = outcome.places.try_emplace(server.name, tools).first->second;
      // A pipe cannot be read again, and has no lines to go to.
      std::error_code unreadable;
      const bool is_saved = sources_.empty() && std::filesystem::is_regular_file(server.file, unreadable);
      for (const std::string& file : is_saved ? std::vector{server.file} : sources_) {
        const auto text = read_file(file);
        if (!text) {
          return fail(text.error());
        }
        places.search(file, *text);
      }
    }
    return {};
  }

  Result<> print(const lint::Outcome& outcome) const {
    const std::string sarif = sarif_.empty() ? "" : lint::to_sarif(outcome, WEIR_VERSION) + '\n';
    fmt::print("{}", sarif_ == "-" ? sarif : json_ ? lint::to_json(outcome) + '\n' : lint::to_text(outcome));
    std::fflush(stdout);
    for (const std::string& failure : outcome.failures) {
      log_line(utf8::printable(failure));
    }
    if (outcome.tools > 0 || outcome.failures.empty()) {
      log_line(lint::summary_of(outcome));
    }
    return sarif_.empty() || sarif_ == "-" ? Result<>() : write_file(sarif_, sarif);
  }

  int status_of(const lint::Outcome& outcome) const {
    const auto least = lint::parse_level(fail_on_);
    const auto fails = [&](const lint::Finding& finding) { return least && finding.level >= *least; };
    if (!outcome.failures.empty()) {
      return incomplete_status;
    }
    return std::ranges::any_of(outcome.findings.left, fails) ? found_status : 0;
  }

  std::string baseline_;
  bool updates_baseline_ = false;
  std::string fail_on_ = "warning";
  bool json_ = false;
  std::string sarif_;
  std::vector<std::string> sources_;
  SurveyOptions survey_;
};

}  // namespace

std::unique_ptr<Command> lint_command() {
  return std::make_unique<Lint>();
}

}  // namespace weir::cli
