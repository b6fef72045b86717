// Building a catalog of 20 servers and 500 tools in each mode, and routing a call through it.
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "weir/catalog/catalog.hpp"
#include "weir/json/build.hpp"

namespace {

using namespace weir;

json::Object tool_for(std::string_view verb, std::string_view noun) {
  json::Object properties;
  for (const std::string_view field : {"id", "owner", "colour", "size", "age", "shelf"}) {
    const std::string text =
        fmt::format("The {} of the {}, as the catalogue prints it. It must not be empty.", field, noun);
    properties.add(fmt::format("{}_{}", noun, field),
                   json::Object().add("type", "string").add("description", text));
  }
  return json::Object()
      .add("name", fmt::format("{}_{}", verb, noun))
      .add("description",
           fmt::format("Will {} a {} in the pantry. Cooks have admired it for years. Use it before cooking.",
                       verb, noun))
      .add("inputSchema", json::Object().add("type", "object").add("properties", properties));
}

std::vector<catalog::Source> sources() {
  constexpr int servers = 20;
  json::Array tools;
  for (const std::string_view noun : {"kettle", "ladle", "saucer", "teapot", "whisk"}) {
    for (const std::string_view verb : {"get", "list", "create", "update", "delete"}) {
      tools.add(tool_for(verb, noun));
    }
  }
  std::vector<catalog::Source> all(servers, {.tools = tools.document()});
  for (int i = 0; i < servers; ++i) {
    all[i].server = fmt::format("store{}", i);
  }
  return all;
}

void build(benchmark::State& state, catalog::Mode mode) {
  const auto all = sources();
  for ([[maybe_unused]] const auto iteration : state) {
    benchmark::DoNotOptimize(catalog::Catalog(all, {.mode = mode}).list().size());
  }
}

void route(benchmark::State& state, catalog::Mode mode, const char* name, const char* arguments) {
  const catalog::Catalog catalog(sources(), {.mode = mode});
  const json::Document parsed = json::Document::of(arguments);
  for ([[maybe_unused]] const auto iteration : state) {
    benchmark::DoNotOptimize(catalog.route(name, parsed));
  }
}

}  // namespace

BENCHMARK_CAPTURE(build, automatic, catalog::Mode::automatic)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(build, full, catalog::Mode::full)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(build, lean, catalog::Mode::lean)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(build, merged, catalog::Mode::merged)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(route, direct, catalog::Mode::full, "store7_get_whisk", R"({"whisk_id":"7"})");
BENCHMARK_CAPTURE(route, call_tool, catalog::Mode::search, "call_risky",
                  R"({"name":"store7_get_whisk","arguments":{"whisk_id":"7"}})");
BENCHMARK_CAPTURE(route, find_tools, catalog::Mode::search, "find_tools", R"({"query":"make a new teapot"})");

BENCHMARK_MAIN();
