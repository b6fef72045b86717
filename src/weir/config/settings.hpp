// The keys of weir.toml.
#pragma once

#include "weir/base/result.hpp"
#include "weir/config/config.hpp"
#include "weir/config/file.hpp"

namespace weir::config {

Result<> read_settings(const File& file, Config& config);

}  // namespace weir::config
