// The names that hosts see: legal on every host, and a function of the server's and the tool's name alone.
#pragma once

#include <string>
#include <string_view>

#include "weir/catalog/options.hpp"

namespace weir::catalog {

/// Whether every host takes this as the name of a tool.
bool is_legal_name(std::string_view name);

/// The same for a parameter.
bool is_legal_parameter(std::string name);

/// `SERVER_NAME`, or `NAME` for a single server, in `[A-Za-z0-9_-]` and within the host's length.
/// Two names may give the same one, such as `a.b` and `a_b`: then use `distinct_name` for the altered one.
std::string exposed_name(std::string_view server, std::string_view name, const Options& options);

/// The same, ending in a hash of the server and the name.
std::string distinct_name(std::string_view server, std::string_view name, const Options& options);

}  // namespace weir::catalog
