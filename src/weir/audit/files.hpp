// The files that stand in for a live server: saved catalogs, and sample calls.
#pragma once

#include <string>
#include <vector>

#include "weir/audit/survey.hpp"

namespace weir::audit {

/// A tools/list result, the response around one, or its bare array. The server is named after the file.
Result<SurveyedServer> read_saved_catalog(const std::string& path);

/// JSON Lines of `tool`, and optionally `server`, `arguments` and a recorded `result`.
Result<std::vector<SampleCall>> read_samples(const std::string& path);

/// `TOOL`, or `TOOL JSON`.
Result<SampleCall> parse_sample(const std::string& text);

}  // namespace weir::audit
