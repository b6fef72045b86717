// One line on a terminal's stderr that says how far long work has come. A pipe gets nothing.
#pragma once

#include "weir/audit/survey.hpp"

namespace weir::cli {

/// Destroying it erases the line.
class ProgressLine {
public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  audit::Progress reporter();

private:
  bool is_shown_ = false;
};

}  // namespace weir::cli
