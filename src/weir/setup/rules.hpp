// A host's permission rules, outside the servers' own entries. They name tools as the host knows them, so a
// server that they may concern has to keep its name and its tools' names.
#pragma once

#include <string>
#include <vector>

#include "weir/setup/hosts.hpp"

namespace weir::setup {

struct Rules {
  /// Names and globs, whether they allow, ask or deny.
  std::vector<std::string> patterns;
  /// Tools denied by their bare name, on any server.
  std::vector<std::string> denied_tools;
  /// The servers in the host's other files. A project's entry overrides the user's of the same name, perhaps
  /// to restrict it.
  std::vector<std::string> namesakes;
  /// Servers allowed or denied by how they are reached, which weir would hide from the host.
  std::vector<std::vector<std::string>> commands;
  bool concern_urls = false;

  bool may_concern(const std::string& server) const;
  bool may_concern(const std::vector<std::string>& command) const;
};

/// Rules on names are read only for hosts whose servers may be put behind one weir. A file that cannot be
/// read may hold any of them.
Rules read_rules(const HostFile& host_file, const Places& places);

}  // namespace weir::setup
