// Which servers share a context window, and on which host.
#pragma once

#include <string>
#include <vector>

#include "weir/audit/survey.hpp"

namespace weir::audit {

struct Window {
  const hosts::Profile* profile = nullptr;
  /// The host's file that lists them; empty if the servers were named on the command line.
  std::string file;
  std::vector<const SurveyedServer*> servers;
  std::size_t behind_weir = 0;
};

/// One for each file of the user's hosts, with the project's servers added. If the servers come from no host,
/// one for each known host, or for the configured one, with all the servers.
std::vector<Window> windows_of(const Survey& survey);

}  // namespace weir::audit
