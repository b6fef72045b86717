#include "weir/cli/survey_options.hpp"

#include <algorithm>

#include "weir/audit/files.hpp"
#include "weir/audit/targets.hpp"
#include "weir/base/text.hpp"
#include "weir/cli/progress.hpp"

namespace weir::cli {

std::vector<Option> SurveyOptions::options(std::vector<Option> own) {
  own.push_back({"CATALOG", &saved_files_, "Saved tools/list results, one for each server"});
  own.push_back({"--call", &calls_, "Make this sample call; may be repeated", "'TOOL JSON'"});
  own.push_back({"--calls", &calls_file_, "Sample calls, as JSON Lines of tool and arguments", "FILE"});
  return live_options(std::move(own));
}

std::vector<Option> SurveyOptions::live_options(std::vector<Option> own) {
  own.push_back({"--project", &project_, "Also start the servers that this folder's own files name"});
  for (Option& option : gateway_.options()) {
    if (!is_one_of(option.name, {"--catalog", "--keep-names", "--select", "--transparent", "--no-stats"})) {
      own.push_back(std::move(option));
    }
  }
  return own;
}

bool SurveyOptions::names_servers() const {
  return !saved_files_.empty() || gateway_.names_servers();
}

std::vector<setup::HostFile> SurveyOptions::host_files() const {
  if (names_servers()) {
    return {};
  }
  auto files = setup::find_host_files(setup::Places::current());
  std::erase_if(files, [&](const setup::HostFile& file) { return file.is_project && !project_; });
  return files;
}

Result<audit::Inputs> SurveyOptions::inputs() const {
  auto settings = gateway_.load_settings();
  if (!settings) {
    return fail(settings.error());
  }
  audit::Inputs inputs{.settings = *std::move(settings), .saved_files = saved_files_};
  if (saved_files_.empty() || gateway_.names_servers()) {
    for (const config::Server& server : inputs.settings.servers) {
      inputs.targets.push_back({server});
    }
  }
  audit::add_hosts(inputs, host_files());
  return add_samples(inputs).map([&] { return std::move(inputs); });
}

Result<> SurveyOptions::add_samples(audit::Inputs& inputs) const {
  if (!calls_file_.empty()) {
    auto samples = audit::read_samples(calls_file_);
    if (!samples) {
      return fail(samples.error());
    }
    inputs.samples = *std::move(samples);
  }
  for (const std::string& text : calls_) {
    auto sample = audit::parse_sample(text);
    if (!sample) {
      return fail(sample.error());
    }
    inputs.samples.push_back(*std::move(sample));
  }
  return {};
}

Result<audit::Survey> SurveyOptions::gather() const {
  return inputs().and_then([](audit::Inputs given) -> Result<audit::Survey> {
    if (given.targets.empty() && given.saved_files.empty()) {
      given.notes.emplace_back("give a command after --, --url, --config or a saved catalog");
      return fail("found no server; {}", join(given.notes, "; "));
    }
    ProgressLine line;
    return audit::take_survey(std::move(given), line.reporter());
  });
}

}  // namespace weir::cli
