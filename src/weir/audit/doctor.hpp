// Whether each part of a user's set-up works; and if not, why, and what to do.
#pragma once

#include <string>
#include <vector>

#include "weir/audit/survey.hpp"
#include "weir/setup/hosts.hpp"

namespace weir::audit {

struct Check {
  /// `unsure` is for what may work in its host, such as a server whose login the host holds.
  enum class Verdict { ok, unsure, failed };

  /// `server`, `host` or `store`.
  std::string kind;
  std::string name;
  /// The hosts that use a server, or a host's file.
  std::string place;
  Verdict verdict = Verdict::ok;
  /// One word for scripts, such as `missing_command`; empty if it works.
  std::string problem;
  std::string finding;
  /// The last lines that a server wrote.
  std::vector<std::string> output;
  std::string fix;
};

Check check_server(const SurveyedServer& server);

/// What is wrong with the file itself, or with its entries for weir. Nothing if all is well.
std::vector<Check> check_host(const setup::HostFile& file);

/// Writes an original, reads it back and removes it.
Check check_store(const config::Config& settings);

std::string to_json(const std::vector<Check>& checks, const std::vector<std::string>& notes);
std::string to_text(const std::vector<Check>& checks, const std::vector<std::string>& notes);

}  // namespace weir::audit
