// Shortens a parameter's description to what its name and its schema do not say already.
#pragma once

#include <string>
#include <string_view>

#include "weir/catalog/lean/words.hpp"
#include "weir/json/value.hpp"

namespace weir::catalog {

/// `context` holds the words of the tool's name. The result may be empty.
std::string shorten_parameter(std::string_view name, json::Value schema, const Words& context);

/// For a description that the model has read under the same name already: its constraints and warnings alone.
std::string constraints_in(std::string_view description);

}  // namespace weir::catalog
