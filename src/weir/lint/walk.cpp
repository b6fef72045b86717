#include "weir/lint/walk.hpp"

#include <fmt/core.h>

#include "weir/base/utf8.hpp"
#include "weir/catalog/schema/structure.hpp"

namespace weir::lint {

void for_each_schema(json::Value schema, const std::string& path, const SchemaVisitor& visit) {
  using catalog::Holds;
  constexpr std::size_t longest_step = 80;
  // Or the paths of a deep schema would outweigh it.
  constexpr std::size_t longest_path = 1000;
  if (path.size() > longest_path) {
    return;
  }
  visit(schema, path);
  for (const json::Value keyword : schema.is_object() ? schema : json::Value()) {
    const Holds holds = catalog::what_keyword_holds(keyword);
    if (holds == Holds::schema) {
      for_each_schema(keyword, path + '.' + keyword.key(), visit);
    } else if (holds == Holds::schema_list ? keyword.is_array()
                                           : holds == Holds::schema_map && keyword.is_object()) {
      std::size_t index = 0;
      for (const json::Value inner : keyword) {
        const std::string step = keyword.is_array() ? std::to_string(index++) : inner.key();
        for_each_schema(inner, fmt::format("{}.{}.{}", path, keyword.key(), utf8::prefix(step, longest_step)),
                        visit);
      }
    }
  }
}

}  // namespace weir::lint
