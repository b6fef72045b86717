// Naming the fields that a table leaves out, in few tokens:
//
//   body                 a value
//   reactions.*          all of an object
//   user.{id,…}          the other members of an object that is shown in part; `…` stands for more of them
//   assets[].{name,…}    members of the elements of an array
//   *_url                all the members with this ending
//   +3 empty, +12 more   members that are empty in every record, and those there was no room to name
#pragma once

#include <span>
#include <string>

#include "weir/results/records/shape.hpp"

namespace weir::results::records {

/// What a reader is likeliest to want comes first. Empty if `shown` covers everything.
std::string describe_omitted(const Shape& shape, std::span<const NodeId> shown);

}  // namespace weir::results::records
