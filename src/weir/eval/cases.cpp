#include "weir/eval/cases.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "weir/base/text.hpp"
#include "weir/eval/json_lines.hpp"

namespace weir::eval {
namespace {

Result<> add_tools_named(const std::string& name, std::span<const catalog::Tool> tools, Case& to) {
  const std::size_t before = to.tools.size();
  for (const catalog::Tool& tool : tools) {
    if (tool.name == name || tool.original_name == name) {
      to.tools.push_back(tool.name);
    }
  }
  if (to.tools.size() > before) {
    return {};
  }
  std::vector<std::string> names(tools.size());
  std::ranges::transform(tools, names.begin(), &catalog::Tool::name);
  const auto near = nearest(name, names);
  return fail("no tool is named \"{}\"{}", name,
              near.empty() ? "" : "; did you mean " + join(near, ", ") + '?');
}

Result<Case> read_case(const json::Document& object, std::size_t line, std::span<const catalog::Tool> tools) {
  Case read{
      .line = line, .request = object["request"].string(), .arguments = object.part(object["arguments"])};
  if (trim(read.request).empty()) {
    return fail("\"request\" must be the text of a user's request");
  }
  const json::Value names = object["tools"];
  if (!names.is_array() || !std::ranges::all_of(names, &json::Value::is_string)) {
    return fail("\"tools\" must be an array of the names of the acceptable tools");
  }
  if (object["arguments"] && !object["arguments"].is_object()) {
    return fail("\"arguments\" must be an object");
  }
  for (const json::Value name : names) {
    if (const Result<> added = add_tools_named(name.string(), tools, read); !added) {
      return fail(added.error());
    }
  }
  return read;
}

bool is_same_scalar(json::Value a, json::Value b) {
  if (a.is_string()) {
    return b.is(a.string());
  }
  // Integers are compared by their digits, since a double cannot tell two long ids apart.
  const auto is_integer = [](json::Value number) {
    return number.raw().find_first_of(".eE") == std::string_view::npos;
  };
  return a.raw() == b.raw() ||
         (a.is_number() && b.is_number() && !(is_integer(a) && is_integer(b)) && a.number() == b.number());
}

}  // namespace

Result<std::vector<Case>> read_cases(std::string_view file, std::string_view text,
                                     std::span<const catalog::Tool> tools) {
  const std::array<std::string, 3> keys = {"request", "tools", "arguments"};
  std::vector<Case> cases;
  const Result<> done =
      read_json_lines(file, text, keys, [&](const json::Document& object, std::size_t line) {
        return read_case(object, line, tools).map([&](Case read) { cases.push_back(std::move(read)); });
      });
  if (!done) {
    return fail(done.error());
  }
  if (cases.empty()) {
    return fail(R"({} has no cases; write one a line, as in {{"request":"…","tools":["…"]}})", file);
  }
  return cases;
}

bool accepts(const Case& of, const catalog::Tool& tool) {
  return std::ranges::find(of.tools, tool.name) != of.tools.end();
}

std::optional<std::string> find_difference(json::Value expected, json::Value actual,
                                           const std::string& path) {
  if (expected.is_object() && actual.is_object()) {
    for (const json::Value member : expected) {
      const std::string key = member.key();
      if (auto difference = find_difference(member, actual[key],
                                            fmt::format("{}{}{}", path, path.empty() ? "" : ".", key))) {
        return difference;
      }
    }
    return std::nullopt;
  }
  if (expected.is_array() && actual.is_array() && expected.size() == actual.size()) {
    auto other = actual.begin();
    std::size_t index = 0;
    for (const json::Value element : expected) {
      if (auto difference = find_difference(element, *other++, fmt::format("{}[{}]", path, index++))) {
        return difference;
      }
    }
    return std::nullopt;
  }
  if (!expected || is_same_scalar(expected, actual)) {
    return std::nullopt;
  }
  return fmt::format("{} is {}, not {}", path, actual ? actual.compact() : "missing", expected.compact());
}

}  // namespace weir::eval
