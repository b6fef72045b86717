// A server's tools often repeat a parameter or a rule. A list says it once.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "weir/catalog/definition.hpp"
#include "weir/json/value.hpp"

namespace weir::catalog {

/// Takes one server's definitions in the order of the list.
class Repeats {
public:
  /// Tools' descriptions keep each of `refrains` only where it first appears.
  explicit Repeats(std::vector<std::string> refrains) : refrains_(std::move(refrains)) {}

  /// A parameter is described where it first appears and wherever its meaning changes. In between, its
  /// constraints are repeated if they are short, and else it names the tool that has them.
  void remove_from(Definition& lean);

private:
  struct Said {
    std::string text;
    std::string tool;
    /// Tools have given it different forms, so that silence would not say which one holds.
    bool is_disputed = false;
  };
  struct Edit {
    std::string_view old_text;
    std::string new_text;
  };

  void remove_refrains(std::string& description);
  bool refer_to_same(json::Value parameter, const std::string& tool, std::vector<Edit>& edits);
  void visit(json::Value schema, std::string_view name, const std::string& tool, std::vector<Edit>& edits);
  std::string rest_of(json::Value schema, std::string_view name, const std::string& tool);

  std::vector<std::string> refrains_;
  std::unordered_set<std::string> said_refrains_;
  /// By parameter name.
  std::unordered_map<std::string, Said> last_said_;
  /// The first tool with each large parameter, by its name and schema.
  std::unordered_map<std::string, std::string> first_with_;
};

}  // namespace weir::catalog
