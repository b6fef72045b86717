#include "weir/catalog/catalog.hpp"

#include <algorithm>

#include "weir/catalog/finder.hpp"
#include "weir/catalog/inventory.hpp"
#include "weir/catalog/listing.hpp"
#include "weir/catalog/router.hpp"

namespace weir::catalog {

/// Each member refers to those before it.
struct Catalog::State {
  State(std::vector<Source> sources, Options options) : inventory(std::move(sources), std::move(options)) {
    std::ranges::copy(inventory.warnings(), std::back_inserter(warnings));
    if (listing.merger) {
      std::ranges::copy(listing.merger->warnings(), std::back_inserter(warnings));
    }
  }

  Inventory inventory;
  Lean lean{inventory};
  OwnTools own_tools{inventory};
  Listing listing = make_listing(inventory, lean, own_tools);
  Finder finder{inventory, lean, own_tools, listing};
  Router router{inventory, own_tools, listing, finder};
  std::vector<std::string> warnings;
};

Catalog::Catalog(std::vector<Source> sources, Options options)
    : state_(std::make_shared<const State>(std::move(sources), std::move(options))) {}

const std::string& Catalog::list(std::size_t phase) const {
  return state_->listing.lists.at(phase);
}

Mode Catalog::mode() const {
  return state_->listing.mode;
}

const std::string& Catalog::instructions() const {
  return state_->listing.instructions;
}

std::span<const Tool> Catalog::tools() const {
  return state_->inventory.tools();
}

std::span<const std::string> Catalog::warnings() const {
  return state_->warnings;
}

Route Catalog::route(std::string_view name, const json::Document& arguments) const {
  return state_->router.route(name, arguments);
}

bool Catalog::is_slow(std::string_view name) const {
  return name == state_->own_tools.find_name() || name == state_->own_tools.phase_name();
}

std::vector<const Tool*> Catalog::search(std::string_view query, std::size_t limit) const {
  const Inventory& inventory = state_->inventory;
  std::vector<const Tool*> tools;
  std::ranges::transform(inventory.index().search(query, limit), std::back_inserter(tools),
                         [&inventory](const search::Hit& hit) { return inventory.findable()[hit.tool]; });
  return tools;
}

std::vector<const Tool*> Catalog::select(std::string_view message) const {
  const Inventory& inventory = state_->inventory;
  const auto selection = search::select_tools(inventory.index(), message, inventory.options().keyword_rules);
  std::vector<const Tool*> tools;
  std::ranges::transform(selection.tools, std::back_inserter(tools),
                         [&inventory](std::size_t position) { return inventory.findable()[position]; });
  return tools;
}

std::optional<Lines> Catalog::after_success(const Tool& tool) const {
  const std::vector<Phase>& phases = state_->inventory.options().phases;
  const auto entered =
      std::ranges::find_if(phases, [&tool](const Phase& phase) { return matches(phase.after, tool); });
  if (entered == phases.end()) {
    return std::nullopt;
  }
  const auto index = static_cast<std::size_t>(entered - phases.begin());
  return Lines{state_->finder.phase(index), index};
}

}  // namespace weir::catalog
