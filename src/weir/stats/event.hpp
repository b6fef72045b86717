// One request as the gateway saw it. It only shares documents that exist already, so making it costs nothing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "weir/catalog/catalog.hpp"
#include "weir/json/value.hpp"

namespace weir::stats {

struct ToolName {
  /// Empty for weir itself.
  std::string server;
  /// As its server knows it. Empty for the server's definitions.
  std::string tool;

  auto operator<=>(const ToolName&) const = default;
};

/// A result, or a JSON-RPC error object.
struct Body {
  json::Document document;
  bool is_error = false;
  /// Set in place of the document, if that was too large to keep.
  std::optional<std::size_t> tokens;
};

/// A call of a server's tool or of one of weir's own, or the reading of a resource or a prompt.
struct Call {
  ToolName name;
  /// The server has a name of the user's choosing, so weir.toml knows the tool as `SERVER_TOOL`.
  bool is_server_named = false;
  bool is_through_call_tool = false;
  json::Document arguments;
  /// What the model asked of weir in the same call.
  std::string sql;
  std::vector<std::string> fields;
  /// More than one when weir followed the server's pages; none for weir's own tools.
  std::vector<Body> received;
  Body sent;
};

/// A list of tools that a host was sent.
struct Listing {
  std::string caller;
  catalog::Catalog catalog;
  std::size_t phase = 0;
  /// What to call the only server, if the user has not named it.
  std::string only_server;
};

}  // namespace weir::stats
