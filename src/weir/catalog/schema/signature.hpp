// The members of a nested object in one line, `{name,age?:number}`, which takes a third of a schema's tokens.
#pragma once

#include <cstddef>
#include <string>

#include "weir/json/build.hpp"

namespace weir::catalog {

/// In bytes. Past this size, one host drops a schema's descriptions.
constexpr std::size_t largest_described_schema = 4800;

/// `schema` comes from `compact_schema`. Its parameters stay; objects among them become open, with their
/// members in their description, where that is shorter and every host would show it.
std::string with_signatures(std::string schema);

/// The type alone, in a form that every host accepts.
json::Object outline_of(json::Value schema);

/// Whether it is, or lists, an object that declares no members.
bool is_open_object(json::Value schema);

}  // namespace weir::catalog
