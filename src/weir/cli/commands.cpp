#include "weir/cli/commands.hpp"

namespace weir::cli {

std::vector<std::unique_ptr<Command>> all_commands() {
  std::vector<std::unique_ptr<Command>> commands;
  commands.push_back(run_command());
  commands.push_back(setup_command());
  commands.push_back(audit_command());
  commands.push_back(doctor_command());
  commands.push_back(serve_command());
  commands.push_back(tools_command());
  commands.push_back(call_command());
  commands.push_back(shape_command());
  commands.push_back(count_command());
  commands.push_back(lint_command());
  commands.push_back(stats_command());
  commands.push_back(store_command());
  commands.push_back(select_command());
  commands.push_back(eval_command());
  commands.push_back(login_command());
  commands.push_back(generate_command());
  return commands;
}

}  // namespace weir::cli
