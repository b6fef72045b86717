// Each command is made by the file of its name.
#pragma once

#include <memory>

#include "weir/cli/command.hpp"

namespace weir::cli {

std::unique_ptr<Command> run_command();
std::unique_ptr<Command> setup_command();
std::unique_ptr<Command> audit_command();
std::unique_ptr<Command> doctor_command();
std::unique_ptr<Command> serve_command();
std::unique_ptr<Command> tools_command();
std::unique_ptr<Command> call_command();
std::unique_ptr<Command> count_command();
std::unique_ptr<Command> login_command();
std::unique_ptr<Command> generate_command();
std::unique_ptr<Command> shape_command();
std::unique_ptr<Command> lint_command();
std::unique_ptr<Command> stats_command();
std::unique_ptr<Command> store_command();
std::unique_ptr<Command> select_command();
std::unique_ptr<Command> eval_command();

}  // namespace weir::cli
