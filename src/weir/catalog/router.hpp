// Decides where a call goes, and with which arguments. It keeps no state between calls.
#pragma once

#include <string>
#include <string_view>

#include "weir/catalog/finder.hpp"
#include "weir/catalog/inventory.hpp"
#include "weir/catalog/listing.hpp"
#include "weir/catalog/own_tools.hpp"
#include "weir/catalog/route.hpp"

namespace weir::catalog {

class Router {
public:
  Router(const Inventory& inventory, const OwnTools& own_tools, const Listing& listing, const Finder& finder)
      : inventory_(inventory), own_tools_(own_tools), listing_(listing), finder_(finder) {}

  Route route(std::string_view name, const json::Document& arguments) const;

private:
  Route forward(const Tool& tool, json::Document arguments, bool is_checked, Forward asked = {}) const;
  Route call_by_name(Risk allowed, const json::Document& call) const;
  Route call_action(const Merged& family, const json::Document& arguments) const;
  Route find(json::Value arguments) const;
  Route enter_phase(json::Value arguments) const;
  Refusal refuse(const Tool& tool, std::string_view faults) const;
  std::string unknown(std::string_view name) const;

  const Inventory& inventory_;
  const OwnTools& own_tools_;
  const Listing& listing_;
  const Finder& finder_;
};

}  // namespace weir::catalog
