// What each host can take. Hosts count in characters, bytes or lines; the UTF-8 size of the serialised
// result is never less than its characters or bytes, so one measure covers them all.
#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "weir/base/result.hpp"

namespace weir::hosts {

/// The defaults are those of an unknown host: the smallest known cap.
struct Profile {
  std::string name;
  /// Globs for `clientInfo.name`, then optionally for `clientInfo.version` and the model's name.
  std::vector<std::string> clients;
  std::vector<std::string> versions;
  std::vector<std::string> models;

  std::size_t max_bytes = 7500;
  std::size_t max_error_bytes = 10000;
  std::size_t max_lines = std::numeric_limits<std::size_t>::max();
  /// The model writes a script that parses the result.
  bool read_by_scripts = false;
  /// The host defers definitions by itself.
  bool has_tool_search = false;
};

/// What a host says of itself; any part may be empty.
struct Identity {
  std::string_view client;
  std::string_view version;
  std::string_view model;
};

class Profiles {
public:
  /// The built-in profiles.
  Profiles();

  /// The profile of this name. A new one starts as an unknown host, and is matched before the others.
  Profile& edit(std::string_view name);

  /// The error names the nearest profiles.
  Result<const Profile*> find(std::string_view name) const;
  const Profile& match(const Identity& identity) const;
  const std::vector<Profile>& all() const { return profiles_; }

private:
  std::vector<Profile> profiles_;
};

}  // namespace weir::hosts
