// The parts of a parameter's sentence that stand beside its main clause: brackets, examples, closing remarks.
#pragma once

#include <string>
#include <string_view>

#include "weir/catalog/lean/words.hpp"
#include "weir/json/value.hpp"

namespace weir::catalog {

/// What the schema says by itself, in the words that a description would use.
Words words_of_schema(std::string_view name, json::Value schema);

/// Without remarks such as `(default: 10)` that say only what is `implied`.
std::string without_restated_remarks(std::string_view sentence, const Words& implied);

/// An example adds nothing if it is a bare number, or shows members that the schema declares.
std::string without_idle_examples(std::string sentence, json::Value schema);

struct Remarked {
  std::string_view clause;
  /// Empty if the sentence does not end in brackets or an example.
  std::string_view remark;
};
Remarked split_remark(std::string_view sentence);

}  // namespace weir::catalog
