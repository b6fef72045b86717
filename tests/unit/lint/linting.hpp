#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "weir/json/build.hpp"
#include "weir/lint/lint.hpp"

namespace weir::lint {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A read-only tool. `properties` is the inside of an object.
inline json::Object tool(std::string_view name, std::string_view description,
                         const std::string& properties = "") {
  return json::Object()
      .add("name", name)
      .add("description", description)
      .add("inputSchema", json::Raw{R"({"type":"object","properties":{)" + properties + "}}"})
      .add("annotations", json::Object().add("readOnlyHint", true));
}

inline std::vector<Finding> findings_of(const std::vector<json::Object>& tools,
                                        std::vector<Sample> samples = {}, const Settings& settings = {}) {
  json::Array list;
  for (const json::Object& definition : tools) {
    list.add(definition);
  }
  auto findings = check({.source = {"desk", list.document()}, .samples = std::move(samples)}, settings);
  for (const Finding& finding : findings) {
    EXPECT_THAT(finding.problem, testing::EndsWith("."));
    EXPECT_THAT(finding.fix, testing::EndsWith("."));
  }
  return findings;
}

/// `RULE` or `RULE DETAIL` for each finding.
inline std::vector<std::string> broken(const std::vector<json::Object>& tools,
                                       std::vector<Sample> samples = {}, const Settings& settings = {}) {
  std::vector<std::string> names;
  for (const Finding& finding : findings_of(tools, std::move(samples), settings)) {
    names.push_back(finding.detail.empty() ? finding.rule : finding.rule + ' ' + finding.detail);
  }
  return names;
}

constexpr const char* paged = R"("limit":{"type":"integer","default":20},"cursor":{"type":"string"})";

}  // namespace weir::lint
