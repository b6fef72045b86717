// Where each host keeps its servers and its rules on tools.
#pragma once

#include <string>
#include <vector>

#include "weir/json/value.hpp"
#include "weir/setup/layout.hpp"

namespace weir::setup {

/// The folders from which everything else is found.
struct Places {
  /// This user's, with the working folder as the project.
  static Places current();

  std::string home;
  std::string project;
  /// weir's own: for its configuration, and for its state.
  std::string config;
  std::string state;
};

struct HostFile {
  /// The name of the host's profile.
  std::string host;
  std::string path;
  bool is_project = false;
};

std::vector<std::string> host_names();

/// The files that exist, of these hosts or of all. One that two hosts read is listed once.
std::vector<HostFile> find_host_files(const Places& places, const std::vector<std::string>& hosts = {});

/// The objects in a host's file whose members are servers.
std::vector<Path> server_tables(json::Value root);

json::Value value_at(json::Value root, const Path& path);

}  // namespace weir::setup
