// A tool's paging parameters, from its input schema and the arguments of a call.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "weir/json/value.hpp"

namespace weir::results::records {

struct Parameter {
  enum class Kind { limit, cursor, offset, page, after_id, other };

  Kind kind = Kind::other;
  std::string name;
  /// The object argument that holds it, such as `params`; empty at the top.
  std::string group;
  /// Each may be absent.
  json::Value schema;
  json::Value argument;

  /// The argument, or else the schema's default.
  std::optional<std::int64_t> number() const;
  /// Where an offset or a page number starts.
  std::int64_t origin() const;
  bool takes(std::string_view type) const;
};

class Parameters {
public:
  Parameters(json::Value arguments, json::Value input_schema);

  /// Null if there is none. One that the call used comes before one that it did not.
  const Parameter* find(Parameter::Kind kind) const;
  /// One that says where a page starts, by its name in any case or style.
  const Parameter* find_position(std::string_view name) const;

  /// The JSON object of arguments that sets `parameter` to the JSON `value`, in the type that it takes.
  std::string set(const Parameter& parameter, std::string_view value) const;

private:
  void add(json::Value arguments, json::Value schema, const std::string& group);

  json::Value arguments_;
  std::vector<Parameter> parameters_;
};

}  // namespace weir::results::records
