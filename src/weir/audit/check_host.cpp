#include <filesystem>
#include <set>

#include "weir/audit/doctor.hpp"
#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/config/file.hpp"
#include "weir/config/variables.hpp"
#include "weir/setup/entry.hpp"

namespace weir::audit {
namespace {

using enum Check::Verdict;
using Names = std::set<std::string>;

bool can_run(const std::string& program) {
  namespace fs = std::filesystem;
  std::error_code missing;
  const auto path = transport::locate({.arguments = {program}});
  const fs::file_status status = fs::status(path.value_or(""), missing);
  return fs::is_regular_file(status) && (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
}

/// Hosts take these for empty without a word, and the server then fails at its first call.
void add_unset_variables(json::Value value, Names& names) {
  std::vector<std::string> used;
  for (const std::string& reference : config::references_in(value.string())) {
    if (const auto at = reference.find("{env:"); at <= 1 && !contains(reference, ":-")) {
      used.push_back(reference.substr(at + 5, reference.size() - at - 6));
    }
  }
  if (value.is_string() && value.key() == "bearer_token_env_var") {
    used.push_back(value.string());
  }
  std::erase_if(used, [](const std::string& name) { return environment_variable(name).has_value(); });
  names.insert(used.begin(), used.end());
  for (const json::Value inner : value) {
    add_unset_variables(inner, names);
  }
}

/// What the enabled entries of a file need, and do not have.
struct Needs {
  void add(json::Value entry) {
    add_unset_variables(entry, unset_variables);
    const auto wrapper = setup::wrapper_of(entry);
    if (!wrapper) {
      return;
    }
    if (const std::string program = setup::command_of(entry).front();
        !can_run(program) && !contains(program, "{")) {
      lost_programs.insert(program);
      stranded.insert(entry.key());
      is_all_by_setup &= wrapper->by_setup;
    }
    if (const auto moved = config::File::read(wrapper->servers_file)) {
      for (const json::Value inner : moved->root()["mcpServers"]) {
        if (!setup::is_disabled(inner)) {
          add_unset_variables(inner, unset_variables);
        }
      }
    }
  }

  Names unset_variables;
  Names lost_programs;
  Names stranded;
  bool is_all_by_setup = true;
};

std::string listed(const Names& names) {
  return join(std::vector(names.begin(), names.end()), ", ");
}

}  // namespace

std::vector<Check> check_host(const setup::HostFile& file) {
  std::vector<Check> checks;
  const auto report = [&](Check::Verdict verdict, std::string problem, std::string finding, std::string fix) {
    checks.push_back({"host",
                      file.host.empty() ? "host" : file.host,
                      file.path,
                      verdict,
                      std::move(problem),
                      std::move(finding),
                      {},
                      std::move(fix)});
  };
  if (trim(read_file(file.path).value_or("unreadable")).empty()) {
    return checks;
  }
  const auto parsed = config::File::read(file.path);
  if (!parsed) {
    report(failed, "bad_file", parsed.error().message, "Correct the file: the host cannot read it either.");
    return checks;
  }
  Needs needs;
  for (const setup::Path& table : setup::server_tables(parsed->root())) {
    for (const json::Value entry : setup::value_at(parsed->root(), table)) {
      if (!setup::is_disabled(entry)) {
        needs.add(entry);
      }
    }
  }
  if (!needs.stranded.empty()) {
    report(failed, "missing_weir",
           fmt::format("the host cannot start {}: weir is no longer at {}", listed(needs.stranded),
                       listed(needs.lost_programs)),
           needs.is_all_by_setup ? "Run weir setup again, or weir setup --undo."
                                 : "Change the command to " + executable_path());
  }
  if (!needs.unset_variables.empty()) {
    report(unsure, "empty_variable",
           fmt::format("not set here, so taken as empty: {}", listed(needs.unset_variables)),
           "Make sure that each is set where the host starts.");
  }
  return checks;
}

}  // namespace weir::audit
