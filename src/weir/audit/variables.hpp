// Reading a configuration as the weir of a host's entry would: with that entry's variables.
#pragma once

#include <map>
#include <optional>
#include <string>

namespace weir::audit {

/// Sets this process's variables while it lives. No other thread may be running.
class ScopedVariables {
public:
  explicit ScopedVariables(const std::map<std::string, std::string>& variables);
  ScopedVariables(const ScopedVariables&) = delete;
  ScopedVariables& operator=(const ScopedVariables&) = delete;
  ~ScopedVariables();

private:
  std::map<std::string, std::optional<std::string>> before_;
};

}  // namespace weir::audit
