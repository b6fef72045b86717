#include <cmath>

#include "weir/audit/report.hpp"
#include "weir/json/build.hpp"

namespace weir::audit {
namespace {

using json::Object;

constexpr int format_version = 1;

json::Item unless_empty(const std::string& text) {
  return text.empty() ? json::Item(json::Value()) : json::Item(text);
}

template <class Item, class Write>
json::Array array_of(const std::vector<Item>& items, Write write) {
  json::Array array;
  for (const Item& item : items) {
    array.add(write(item));
  }
  return array;
}

Object mode_json(const Mode& mode) {
  return Object().add("mode", to_string(mode.mode)).add("tools", mode.tools).add("tokens", mode.tokens);
}

Object field_json(const Field& field) {
  return Object()
      .add("server", unless_empty(field.server))
      .add("field", field.name)
      .add("tokens", field.tokens)
      .add("count", field.count);
}

Object with_costs(Object object, const Costs& costs) {
  object.add("definitions", costs.definitions)
      .add("descriptions", costs.descriptions)
      .add("metadata", costs.metadata());
  return costs.calls == 0
             ? object
             : object.add("calls", costs.calls).add("results", costs.results).add("shaped", costs.shaped);
}

Object with_totals(Object object, const Costs& costs, const Measure& measure) {
  constexpr double four_places = 10'000;
  const double share = static_cast<double>(costs.up_front()) / static_cast<double>(measure.window);
  return with_costs(object.add("tool_count", costs.tools), costs)
      .add("instructions", costs.instructions)
      .add("up_front", costs.up_front())
      .add("window_share", std::round(share * four_places) / four_places);
}

Object with_saving(Object object, const Saving& saving) {
  return object.add("modes", array_of(saving.modes, mode_json)).add("chosen", mode_json(saving.chosen));
}

Object server_json(const ServerCost& server, const Measure& measure) {
  Object object = Object().add("name", server.name).add("version", unless_empty(server.version));
  if (!server.failure.empty()) {
    return object.add("failure", server.failure);
  }
  return with_saving(with_totals(object, server.costs, measure), server.saving)
      .add("tools", array_of(server.tools, [](const ToolCost& tool) {
             return with_costs(Object().add("name", tool.name), tool.costs).add("lean", tool.lean);
           }));
}

Object call_json(const CallCost& call) {
  Object object =
      Object().add("server", call.server).add("tool", call.tool).add("arguments", json::Raw{call.arguments});
  if (!call.failure.empty()) {
    return object.add("failure", call.failure);
  }
  return object.add("is_error", call.is_error)
      .add("results", call.costs.results)
      .add("metadata", call.costs.metadata())
      .add("shaped", call.costs.shaped)
      .add("fields", array_of(call.fields, field_json))
      .add("overflows", call.overflows);
}

Object host_json(const HostCost& host, const Measure& measure) {
  Object object =
      Object().add("name", host.name).add("searches", host.searches).add("overflows", host.overflows);
  if (!host.chosen) {
    return object;
  }
  object.add("file", host.file).add("servers", host.servers).add("behind_weir", host.behind_weir);
  return with_totals(object, host.costs, measure).add("chosen", mode_json(*host.chosen));
}

}  // namespace

std::string to_json(const Report& report) {
  const Measure& measure = report.measure;
  return Object()
      .add("format", format_version)
      .add("window", measure.window)
      .add("scale", measure.scale)
      .add("total", with_saving(with_totals({}, report.total, measure), report.saving))
      .add("servers",
           array_of(report.servers, [&](const ServerCost& server) { return server_json(server, measure); }))
      .add("fields", array_of(report.fields, field_json))
      .add("calls", array_of(report.calls, call_json))
      .add("hosts", array_of(report.hosts, [&](const HostCost& host) { return host_json(host, measure); }))
      .add("notes", report.notes)
      .text();
}

}  // namespace weir::audit
