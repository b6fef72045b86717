// The options of the commands that look at servers as they are without weir: audit, lint and doctor.
#pragma once

#include <string>
#include <vector>

#include "weir/audit/survey.hpp"
#include "weir/cli/gateway_options.hpp"
#include "weir/setup/hosts.hpp"

namespace weir::cli {

class SurveyOptions {
public:
  /// `own`, then those that name servers, saved catalogs, sample calls and limits.
  std::vector<Option> options(std::vector<Option> own = {});
  /// `own`, then those that name live servers and the store.
  std::vector<Option> live_options(std::vector<Option> own = {});

  /// Whether a command, a URL, a configuration or a saved catalog was given. If not, the user's own servers
  /// are meant.
  bool names_servers() const;
  /// The hosts' files whose servers are meant.
  std::vector<setup::HostFile> host_files() const;

  /// Starts nothing. There may be no server.
  Result<audit::Inputs> inputs() const;
  /// Surveys at least one server, with progress on a terminal.
  Result<audit::Survey> gather() const;

private:
  std::vector<Option> with_gateway_options(std::vector<Option> own,
                                           std::initializer_list<std::string_view> more);
  /// With those of the project, trusted or not.
  std::vector<setup::HostFile> all_host_files() const;
  Result<> add_samples(audit::Inputs& inputs) const;

  GatewayOptions gateway_;
  std::vector<std::string> saved_files_;
  std::vector<std::string> calls_;
  std::string calls_file_;
  bool project_ = false;
};

Result<audit::Survey> survey_with_progress(audit::Inputs inputs);

}  // namespace weir::cli
