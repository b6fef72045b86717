// One server under review: what the checks read, and where they report.
#pragma once

#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include <fmt/core.h>

#include "weir/catalog/inventory.hpp"
#include "weir/lint/lint.hpp"

namespace weir::lint {

class Review {
public:
  Review(const Subject& subject, const Settings& settings);

  const Subject& subject() const { return subject_; }
  const catalog::Inventory& inventory() const { return inventory_; }
  /// Those that a model is shown.
  std::span<const catalog::Tool* const> tools() const { return inventory_.findable(); }

  std::size_t limit(const Rule& rule) const;
  /// `tool` is empty for the catalog as a whole.
  bool applies(const Rule& rule, const std::string& tool) const;

  struct Fault {
    std::string problem;
    std::string fix;
    std::string detail;
    std::size_t size = 0;
  };
  /// Does nothing if the rule does not apply, or if the same was reported before.
  void report(const Rule& rule, const std::string& tool, Fault fault);

  std::vector<Finding> findings() const;

private:
  const Choice& choice(const Rule& rule) const;

  const Subject& subject_;
  const Settings& settings_;
  catalog::Inventory inventory_;
  /// By tool, rule and detail.
  std::map<std::tuple<std::string, std::string_view, std::string>, Finding> findings_;
};

void check_sizes(Review& review);
void check_acceptance(Review& review);
void check_lists(Review& review);
void check_siblings(Review& review);
void check_samples(Review& review);

}  // namespace weir::lint
