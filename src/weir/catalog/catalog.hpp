// The entry to this part: what is listed to the model, and where each call goes. A Catalog is immutable,
// cheap to copy and safe from many threads. The order of the sources changes nothing.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "weir/catalog/options.hpp"
#include "weir/catalog/route.hpp"
#include "weir/catalog/tool.hpp"
#include "weir/json/value.hpp"

namespace weir::catalog {

class Catalog {
public:
  Catalog(std::vector<Source> sources, Options options);

  /// The JSON array of Tool objects, on one line. For a later phase it is the list to change to.
  const std::string& list(std::size_t phase = 0) const;
  /// Never `automatic`.
  Mode mode() const;
  /// The servers' instructions within the budget, and which servers are unavailable. May be empty.
  const std::string& instructions() const;
  /// Every tool that can be reached, by server and then in the server's order.
  std::span<const Tool> tools() const;
  /// For the user: tools that were left out or repaired, and settings that match no tool.
  std::span<const std::string> warnings() const;

  /// `arguments` may be absent. It takes microseconds, unless `is_slow(name)`.
  Route route(std::string_view name, const json::Document& arguments) const;
  /// Whether `route` may take milliseconds for this name: the first search builds the index.
  bool is_slow(std::string_view name) const;

  /// The hits of `find_tools` for `query`, best first.
  std::vector<const Tool*> search(std::string_view query, std::size_t limit) const;
  /// The tools that a user's message is likely to need; all of them if nothing matches.
  std::vector<const Tool*> select(std::string_view message) const;

  /// What to append to a successful result of `tool`, if that enters a phase.
  std::optional<Lines> after_success(const Tool& tool) const;

private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace weir::catalog
