#include <cstdlib>

#include "weir/audit/variables.hpp"
#include "weir/base/system.hpp"

namespace weir::audit {

ScopedVariables::ScopedVariables(const std::map<std::string, std::string>& variables) {
  for (const auto& [name, value] : variables) {
    before_[name] = environment_variable(name);
    setenv(name.c_str(), value.c_str(), 1);
  }
}

ScopedVariables::~ScopedVariables() {
  for (const auto& [name, value] : before_) {
    value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
  }
}

}  // namespace weir::audit
