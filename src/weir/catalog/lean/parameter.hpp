// Shortens a parameter's description to what its name and its schema do not say already.
#pragma once

#include <string>
#include <string_view>

#include "weir/catalog/lean/words.hpp"
#include "weir/json/value.hpp"

namespace weir::catalog {

/// `context` holds the words of the tool's name. The result may be empty.
std::string shorten_parameter(std::string_view name, json::Value schema, const Words& context);

/// What a description says beyond an `earlier` one of the same name, and its constraints and warnings again.
std::string beyond(std::string_view description, std::string_view earlier);

}  // namespace weir::catalog
