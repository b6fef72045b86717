// Takes weir out of a host's file by reading what is there now, so that the user's later edits survive.
#pragma once

#include <string>

#include "weir/setup/draft.hpp"

namespace weir::setup {

enum class Wrappers { by_setup, all };

/// Servers that were moved return to their places in `original`, the file before setup, if it is given.
Result<> restore(Draft& draft, const std::string& path, Wrappers which, json::Value original = {});

}  // namespace weir::setup
