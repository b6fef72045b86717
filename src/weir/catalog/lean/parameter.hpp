// Shortens a parameter's description to what its name and its schema do not say already.
#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "weir/catalog/lean/cut.hpp"
#include "weir/catalog/lean/words.hpp"
#include "weir/json/value.hpp"

namespace weir::catalog {

/// The words that any parameter of a tool may use without saying anything, given the tool's `own`.
Words context_for_parameters(Words own);

/// Remembers its results, since a server's tools share most of their parameters. Safe from many threads.
class ParameterShortener {
public:
  /// The result may be empty.
  std::string shorten(std::string_view name, json::Value schema, const Words& context, Cut cut);

private:
  struct Result {
    /// The part of the context that the description mentions; no other has any effect.
    Words context;
    Cut cut;
    std::string text;
  };
  struct Seen {
    Words words;
    std::vector<Result> results;
  };

  std::mutex mutex_;
  /// By name and schema.
  std::unordered_map<std::string, Seen> seen_;
};

}  // namespace weir::catalog
