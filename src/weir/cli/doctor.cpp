// weir doctor: which server fails, why, and what to do.
#include "weir/audit/doctor.hpp"

#include <algorithm>

#include "weir/cli/commands.hpp"
#include "weir/cli/print.hpp"
#include "weir/cli/survey_options.hpp"

namespace weir::cli {
namespace {

class Doctor final : public Command {
public:
  std::string name() const override { return "doctor"; }
  std::string summary() const override { return "Say which servers fail, why, and what to do"; }

  std::vector<Option> options() override {
    return survey_.live_options({{"--json", &json_, "Print the checks as JSON"}});
  }

  Result<int> run() override {
    std::vector<audit::Check> checks;
    for (const setup::HostFile& file : survey_.host_files()) {
      std::ranges::move(audit::check_host(file), std::back_inserter(checks));
    }
    // A host's file that cannot be read is a finding, even if it leaves no server.
    const auto survey = checks.empty() ? survey_.gather() : survey_.inputs().and_then(survey_with_progress);
    if (!survey) {
      return fail(survey.error());
    }
    std::vector<std::string> notes = survey->notes;
    for (const audit::Check& check : checks) {
      std::erase(notes, check.finding);
    }
    std::ranges::transform(survey->servers, std::back_inserter(checks), audit::check_server);
    checks.push_back(audit::check_store(survey->settings));
    print_text(stdout, json_ ? audit::to_json(checks, notes) : audit::to_text(checks, notes));
    return std::ranges::count(checks, audit::Check::Verdict::failed, &audit::Check::verdict) > 0 ? 1 : 0;
  }

private:
  SurveyOptions survey_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> doctor_command() {
  return std::make_unique<Doctor>();
}

}  // namespace weir::cli
