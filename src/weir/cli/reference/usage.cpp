#include "weir/base/text.hpp"
#include "weir/cli/reference/reference.hpp"

namespace weir::cli {

Usage::Usage(Command& command) : name(command.name()), summary(command.summary()) {
  for (Option& option : command.options()) {
    if (option.name.ends_with("...")) {
      after_dashes = std::move(option);
    } else {
      (option.name.starts_with('-') ? flags : positionals).push_back(std::move(option));
    }
  }
}

bool takes_value(const Option& option) {
  return !std::holds_alternative<bool*>(option.target);
}

bool repeats(const Option& option) {
  return std::holds_alternative<std::vector<std::string>*>(option.target);
}

bool takes_path(const Option& option) {
  const std::string value = placeholder(option);
  const bool names_path = value.ends_with("FILE") || is_one_of(value, {"FOLDER", "LOCATION"});
  return option.choices.empty() && (names_path || !option.name.starts_with('-'));
}

std::string placeholder(const Option& option) {
  if (!option.name.starts_with('-')) {
    return option.name;
  }
  return option.value_name.empty() ? "VALUE" : option.value_name;
}

}  // namespace weir::cli
