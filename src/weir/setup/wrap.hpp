// Putting weir in front of one server within its own entry, and taking it out again. The entry keeps its name
// and its other settings, so the host's rules and variables work as before.
#pragma once

#include <string>
#include <vector>

#include "weir/json/build.hpp"
#include "weir/setup/draft.hpp"
#include "weir/setup/entry.hpp"

namespace weir::setup {

/// The part of an entry that holds its command or URL, in a host's file.
struct Spot {
  Spot(Editor& file, const Path& table, json::Value server);

  Editor& editor;
  std::string name;
  Path path;
  /// As it was before any edit.
  json::Value entry;
};

/// `weir` is weir's command up to the arguments that name the server.
void wrap_local(const Spot& spot, const std::vector<std::string>& weir);
/// An empty `args` stays if the `original` entry had one.
void unwrap_local(const Spot& spot, const Wrapper& wrapper, json::Value original = {});

/// The keys that say how to reach it move to `servers_file`, since a command line is no place for headers.
void wrap_remote(const Spot& spot, std::vector<std::string> weir, const std::string& servers_file,
                 Draft& draft);
Result<> unwrap_remote(const Spot& spot, const Wrapper& wrapper, Draft& draft);

/// For when weir has moved.
void set_program(const Spot& spot, const std::string& program);

/// The members of an entry that runs `command`, in opencode's spelling or in everyone else's. Its environment
/// has the host expand, on weir's behalf, each variable that `servers` mention.
json::Object launcher(const std::vector<std::string>& command, json::Value servers, bool is_opencode);

}  // namespace weir::setup
