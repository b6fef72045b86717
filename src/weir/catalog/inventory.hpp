// The tools that can be reached: read from the sources, named, filtered and adjusted as the user asked.
// Whatever is not here is unknown on every route. Immutable, and safe from many threads.
#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "weir/catalog/options.hpp"
#include "weir/catalog/search/index.hpp"
#include "weir/catalog/tool.hpp"

namespace weir::catalog {

struct Server {
  std::string name;
  std::string instructions;
  std::string failure;
  std::span<const Tool> tools;
};

class Inventory {
public:
  Inventory(std::vector<Source> sources, Options options);

  const Options& options() const { return options_; }
  /// By name.
  std::span<const Server> servers() const { return servers_; }
  std::span<const Tool> tools() const { return tools_; }
  std::span<const std::string> warnings() const { return warnings_; }

  /// By exposed name, or by the original name that an MCP App would use.
  const Tool* find(std::string_view name) const;
  /// The tools that a model can mean by `name`: one by its exposed name, or all of that original name.
  std::vector<const Tool*> meant_by(std::string_view name) const;
  /// Whether a tool, reachable or not, or an extra definition has this name.
  bool is_taken(const std::string& name) const { return taken_.contains(name); }

  /// Those that a model may find, in the order of the index's entries.
  std::span<const Tool* const> findable() const { return findable_; }
  /// Built on first use.
  const search::Index& index() const;

private:
  void read(const Source& source);
  void assign_names();
  void note_unused_settings();
  void build_lookups();

  Options options_;
  std::vector<Server> servers_;
  std::vector<Tool> tools_;
  std::vector<const Tool*> findable_;
  std::vector<std::string> warnings_;
  std::unordered_set<std::string> taken_;
  std::unordered_map<std::string_view, const Tool*> by_name_;
  mutable std::once_flag indexed_;
  mutable std::optional<search::Index> index_;
};

}  // namespace weir::catalog
