// For a command that reports in its own words what the parts below it would log.
#pragma once

#include <functional>
#include <string_view>

namespace weir {

/// While it lives, the lines that this thread logs go to `keep` instead of stderr.
class LogCapture {
public:
  explicit LogCapture(std::function<void(std::string_view)> keep);
  LogCapture(const LogCapture&) = delete;
  LogCapture& operator=(const LogCapture&) = delete;
  ~LogCapture();

private:
  std::function<void(std::string_view)> outer_;
};

}  // namespace weir
