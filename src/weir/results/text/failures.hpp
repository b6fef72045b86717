// Finds the lines of a log that explain a failure, by the general habits of CI systems, compilers, test
// runners, stack traces and services, in English and Chinese.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "weir/results/text/lines.hpp"

namespace weir::results::text {

/// What a line says about a failure, in rising order of worth.
enum class Sign { none, hint, verdict, error, failed_test, cause };

/// `message` is a displayed line without its timestamps.
Sign sign_of(std::string_view message);

/// Equal for lines that differ only in their numbers and ids.
std::uint64_t likeness_of(std::string_view message);

/// A line, and those like it.
struct Failure {
  Line last;
  std::size_t first_number;
  std::size_t count;
  Sign sign;
};

struct Failures {
  /// Likeliest to explain the failure first.
  std::vector<Failure> ranked;
  /// The last line that only says that the run failed, such as its exit status.
  std::optional<Line> verdict;
  /// In a flood of failures the middle of the log is skipped, so counts are lower bounds.
  bool skipped_middle = false;
};

Failures find_failures(std::string_view log);

}  // namespace weir::results::text
