// One side of the comparison: what a model is shown, and what becomes of the calls that it makes.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "weir/catalog/catalog.hpp"
#include "weir/json/value.hpp"

namespace weir::eval {

struct Call {
  /// Empty when the model called nothing.
  std::string name;
  json::Document arguments;
};

class Listing {
public:
  /// The tools that `catalog` reaches, defined as their servers define them.
  static Listing raw(const catalog::Catalog& catalog, std::span<const catalog::Source> sources);
  /// weir's own answers are cut to `reply_tokens`, as the first page of one would be.
  static Listing through_weir(const catalog::Catalog& catalog, std::size_t reply_tokens);

  /// "raw", or the catalog's mode.
  const std::string& label() const { return label_; }
  json::Value tools() const { return tools_.root(); }
  const std::string& instructions() const { return instructions_; }
  /// Of the definitions and the instructions.
  std::size_t tokens() const;

  /// As on a host, only a listed name can be called. Nothing is run.
  catalog::Route route(const Call& call) const;

private:
  Listing(catalog::Catalog catalog, std::string label, std::string tools, std::string instructions);

  catalog::Catalog catalog_;
  std::string label_;
  json::Document tools_;
  std::string instructions_;
  bool is_raw_ = false;
  std::size_t reply_tokens_ = 0;
};

}  // namespace weir::eval
