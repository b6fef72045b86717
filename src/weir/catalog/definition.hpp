// A tool as it is listed.
#pragma once

#include <span>
#include <string>

#include "weir/catalog/tool.hpp"
#include "weir/json/build.hpp"

namespace weir::catalog {

struct Definition {
  std::string name;
  std::string description;
  /// JSON text.
  std::string schema;
  /// Annotations, icons and the like, which a model is not shown.
  json::Object other_members;
  /// Some of the original's text is missing.
  bool is_shortened = false;

  /// The Tool object.
  std::string text() const;
  /// The part of it that costs tokens.
  std::string model_text() const;
};

/// The part of any Tool object that costs tokens.
std::string model_text_of(json::Value tool);

/// Of a member of a Tool object or of its annotations. Clients refuse the whole list for one that is not.
bool is_well_typed(json::Value member);

/// Under its own name, with its whole description.
Definition full_definition(const Tool& tool);

/// For a tool of class `risk` that runs any of `tools`: the most cautious of their hints.
json::Object joint_annotations(Risk risk, std::span<const Tool* const> tools);

/// Adds the schemas of weir's own arguments to `properties`.
void add_view_arguments(json::Object& properties, ViewArguments arguments);

}  // namespace weir::catalog
