// One tool of one server, as the catalog knows it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "weir/catalog/options.hpp"
#include "weir/json/value.hpp"

namespace weir::catalog {

struct Tool {
  std::string server;
  /// The name that its server knows.
  std::string original_name;
  /// The name that the model knows.
  std::string name;
  /// The server's own Tool object.
  json::Document definition;
  Risk risk = Risk::risky;
  /// The user's description, which replaces the server's.
  std::optional<std::string> description;
  bool pinned = false;
  /// The user wants its results untouched.
  bool exempt = false;
  /// It belongs to an MCP App, so its results stay whole too.
  bool app = false;
  /// Only its app may call it: the model never finds it.
  bool app_only = false;
  /// Those that the user asked for, less any that the tool has itself.
  ViewArguments view_arguments;
  /// The parameter names of all its server's tools, sorted. Never null.
  std::shared_ptr<const std::vector<std::string>> parameter_names;
};

/// What a Tool object's annotations say of it.
Risk declared_risk(json::Value definition);

bool matches(std::string_view glob, const Tool& tool);
bool matches(const Globs& globs, const Tool& tool);

/// The user's description, or else the server's.
std::string description_of(const Tool& tool);

/// The original `inputSchema`; absent if it is too large to work with.
json::Value schema_of(const Tool& tool);

}  // namespace weir::catalog
