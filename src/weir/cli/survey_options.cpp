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
  return with_gateway_options(std::move(own), {"--budget", "--toolset", "--allow", "--deny"});
}

std::vector<Option> SurveyOptions::live_options(std::vector<Option> own) {
  return with_gateway_options(std::move(own), {"--store"});
}

std::vector<Option> SurveyOptions::with_gateway_options(std::vector<Option> own,
                                                        std::initializer_list<std::string_view> more) {
  own.push_back({"--project", &project_, "Also start the servers that this folder's own files name"});
  for (Option& option : gateway_.options()) {
    if (option.name == "--host") {
      option.help = "Only this host";
    } else if (option.name == "COMMAND...") {
      option.help = "The one server to start, with its arguments";
    }
    if (is_one_of(option.name, more) || is_one_of(option.name, {"--config", "--url", "--header", "--era",
                                                                "--timeout", "--host", "COMMAND..."})) {
      own.push_back(std::move(option));
    }
  }
  return own;
}

bool SurveyOptions::names_servers() const {
  return !saved_files_.empty() || gateway_.names_servers();
}

std::vector<setup::HostFile> SurveyOptions::all_host_files() const {
  if (const std::string path = gateway_.servers_file(); !path.empty() && audit::is_host_file(path)) {
    return {{.path = path}};
  }
  if (names_servers()) {
    return {};
  }
  // A profile is named after its host, as in `codex-code`.
  std::vector<std::string> hosts = setup::host_names();
  std::erase_if(hosts, [&](const std::string& host) {
    return !gateway_.host().empty() && !gateway_.host().starts_with(host);
  });
  return hosts.empty() ? std::vector<setup::HostFile>()
                       : setup::find_host_files(setup::Places::current(), hosts);
}

std::vector<setup::HostFile> SurveyOptions::host_files() const {
  auto files = all_host_files();
  std::erase_if(files, [&](const setup::HostFile& file) { return file.is_project && !project_; });
  return files;
}

Result<audit::Inputs> SurveyOptions::inputs() const {
  auto settings = gateway_.load_settings();
  if (!settings) {
    return fail(settings.error());
  }
  audit::Inputs inputs{.settings = *std::move(settings), .saved_files = saved_files_};
  const std::vector<setup::HostFile> files = all_host_files();
  for (const setup::HostFile& file : files) {
    // Anyone's repository may name any command.
    if (file.is_project && !project_) {
      inputs.notes.push_back(
          fmt::format("{} was left out; if you trust its commands, add --project", file.path));
    } else {
      audit::add_host(inputs, file);
    }
  }
  const bool means_own_servers = !names_servers() && gateway_.host().empty();
  if (means_own_servers || (gateway_.names_servers() && files.empty())) {
    for (const config::Server& server : inputs.settings.servers) {
      audit::add_server(inputs, server);
    }
  }
  for (audit::Target& target : inputs.targets) {
    gateway_.apply_to(target.server);
  }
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
    return survey_with_progress(std::move(given));
  });
}

Result<audit::Survey> survey_with_progress(audit::Inputs inputs) {
  ProgressLine line;
  return audit::take_survey(std::move(inputs), line.reporter());
}

}  // namespace weir::cli
