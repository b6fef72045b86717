// Puts weir into one host's file.
#pragma once

#include <string>
#include <vector>

#include "weir/setup/draft.hpp"
#include "weir/setup/hosts.hpp"

namespace weir::setup {

struct Options {
  Places places;
  /// weir's absolute path.
  std::string program;
  /// Never put servers behind one weir.
  bool in_place = false;
};

/// Unique to the file, and fit for a file's name.
std::string id_of(const HostFile& file);

/// Edits the draft. Gives what the user should know besides, such as why a server was left alone.
Result<std::vector<std::string>> install(Draft& draft, const HostFile& file, const Options& options);

}  // namespace weir::setup
