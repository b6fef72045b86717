#include "weir/results/records/parameters.hpp"

#include <algorithm>

#include "weir/json/build.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/records/name.hpp"
#include "weir/results/records/signals.hpp"

namespace weir::results::records {
namespace {

using Kind = Parameter::Kind;

bool allows(json::Value schema, std::string_view type) {
  const auto is_it = [&](json::Value value) { return value.is(type); };
  const auto allows_it = [&](json::Value choice) { return allows(choice, type); };
  return is_it(schema["type"]) || std::ranges::any_of(schema["type"], is_it) ||
         std::ranges::any_of(schema["anyOf"], allows_it) || std::ranges::any_of(schema["oneOf"], allows_it);
}

Kind kind_of(const Parameter& parameter) {
  const Name name(parameter.name);
  const bool is_number = parameter.takes("integer") || parameter.takes("number");
  if (name.is(
          "limit perpage pagesize maxresults maxitems maxrecords maxcount maxkeys maxrows pagelen pagelimit "
          "numresults hitsperpage itemsperpage resultsperpage") ||
      (is_number && name.is("count first top topk k size take max rows num"))) {
    return Kind::limit;
  }
  if (name.is("startingafter startafter afterid")) {
    return Kind::after_id;
  }
  if (name.is("offset skip startat startindex pageoffset") || (is_number && name.is("start from"))) {
    return Kind::offset;
  }
  if (name.is("page pagenumber pagenum pageno pageindex pageidx currentpage")) {
    return Kind::page;
  }
  const bool is_cursor = name.has_word("cursor marker continuation bookmark") ||
                         name.is(
                             "after pageafter next nextpage continue pagetoken nextpagetoken nexttoken "
                             "paginationtoken skiptoken "
                             "startingtoken scrollid exclusivestartkey pageinfo");
  const bool is_date = parameter.schema["format"].escaped().starts_with("date");
  return is_cursor && !is_date && !name.has_word("before prev previous") ? Kind::cursor : Kind::other;
}

}  // namespace

std::optional<std::int64_t> Parameter::number() const {
  return count_in(argument && !argument.is_null() ? argument : schema["default"]);
}

std::int64_t Parameter::origin() const {
  const auto first = count_in(schema["default"] ? schema["default"] : schema["minimum"]);
  if (first && (*first == 0 || *first == 1) && (schema["default"] || kind == Kind::offset)) {
    return *first;
  }
  return kind == Kind::page ? 1 : 0;
}

bool Parameter::takes(std::string_view type) const {
  if (schema) {
    return allows(schema, type);
  }
  return type == "string" ? argument.is_string() : type == "number" && argument.is_number();
}

Parameters::Parameters(json::Value arguments, json::Value input_schema) : arguments_(arguments) {
  add(arguments, input_schema, {});
  for (const json::Value group : input_schema["properties"]) {
    if (group["properties"] && Name(group.escaped_key())
                                   .is("params query queryparams options pagination paging "
                                       "page request input data body")) {
      add(arguments[group.key()], group, group.key());
    }
  }
}

void Parameters::add(json::Value arguments, json::Value schema, const std::string& group) {
  const json::Value properties = schema["properties"];
  const json::Value names = properties.is_object() ? properties : arguments;
  for (const json::Value member : names.is_object() ? names : json::Value()) {
    Parameter parameter{
        .name = member.key(), .group = group, .schema = properties.is_object() ? member : json::Value()};
    parameter.argument = properties.is_object() ? arguments[parameter.name] : member;
    parameter.kind = parameter.schema["properties"] ? Kind::other : kind_of(parameter);
    if (parameter.kind != Kind::other) {
      parameters_.push_back(std::move(parameter));
    }
  }
}

const Parameter* Parameters::find(Kind kind) const {
  const Parameter* found = nullptr;
  for (const Parameter& parameter : parameters_) {
    if (parameter.kind == kind && (found == nullptr || (parameter.argument && !found->argument))) {
      found = &parameter;
    }
  }
  return found;
}

const Parameter* Parameters::find_position(std::string_view name) const {
  const Name wanted(name);
  const auto found = std::ranges::find_if(parameters_, [&](const Parameter& parameter) {
    return parameter.kind != Kind::limit && Name(parameter.name).whole() == wanted.whole();
  });
  return found == parameters_.end() ? nullptr : &*found;
}

std::string Parameters::set(const Parameter& parameter, std::string_view value) const {
  const bool takes_number = parameter.takes("integer") || parameter.takes("number");
  std::string text(value);
  if (json::is_number(value) && parameter.takes("string") && !takes_number) {
    text = json::quote(value);
  } else if (value.starts_with('"') && takes_number && !parameter.takes("string") &&
             json::is_number(value.substr(1, value.size() - 2))) {
    text = value.substr(1, value.size() - 2);
  }
  if (parameter.group.empty()) {
    return json::Object().set(parameter.name, json::Raw{text}).text();
  }
  json::Object group(arguments_[parameter.group]);
  return json::Object().set(parameter.group, group.set(parameter.name, json::Raw{text})).text();
}

}  // namespace weir::results::records
