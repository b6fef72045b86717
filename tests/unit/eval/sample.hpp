// A small catalog, and cases for it.
#pragma once

#include <string_view>
#include <vector>

#include "weir/eval/attempt.hpp"

namespace weir::eval {

inline std::vector<catalog::Source> sample_sources() {
  return {{.server = "pantry",
           .tools = json::Document::of(R"([
    {"name":"get_jar","description":"Get one jar.","annotations":{"readOnlyHint":true},
     "inputSchema":{"type":"object","properties":{"id":{"type":"integer"}},"required":["id"]}},
    {"name":"list_jars","description":"List the jars.","annotations":{"readOnlyHint":true},
     "inputSchema":{"type":"object"}},
    {"name":"delete_jar","description":"Delete a jar.",
     "inputSchema":{"type":"object","properties":{"id":{"type":"integer"}},"required":["id"]}}])"),
           .instructions = "Jars hold jam."}};
}

inline catalog::Catalog sample_catalog(catalog::Mode mode) {
  return {sample_sources(),
          {.mode = mode, .single_server = true, .families = {{"jars", "Jars.", {"get_jar", "list_jars"}}}}};
}

inline Listing raw_listing() {
  return Listing::raw(sample_catalog(catalog::Mode::full), sample_sources());
}

inline Listing listing_in(catalog::Mode mode) {
  return Listing::through_weir(sample_catalog(mode), 8000);
}

inline Result<std::vector<Case>> cases_of(std::string_view text) {
  return read_cases("cases", text, sample_catalog(catalog::Mode::full).tools());
}

inline Call call(std::string name, std::string arguments) {
  return {std::move(name), json::Document::of(std::move(arguments))};
}

}  // namespace weir::eval
