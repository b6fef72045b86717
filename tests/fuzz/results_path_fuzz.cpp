// The first line is a path, and the rest a JSON value. A path reads the same once it is spelled anew, and
// every name that a table shows leads back to its field.
#include <cstdint>

#include "results_fuzzing.hpp"
#include "weir/results/records/fields.hpp"
#include "weir/results/records/path.hpp"
#include "weir/results/records/steps.hpp"
#include "weir/results/records/table.hpp"
#include "weir/results/records/upstream.hpp"

namespace weir::results::records {
namespace {

constexpr std::string_view fallback =
    R"({"next":"/x?page=2","items":[{"id":1,"a.b":[[{"Key":"k","Value":2}]]},[3],4]})";

void check_spelling(std::string_view path) {
  if (const auto steps = parse_steps(path)) {
    const std::string spelled = spell(*steps);
    require(spell(parse_steps(spelled).value()) == spelled);
  }
}

void check_list(const json::Document& document, const List& list, std::string_view name) {
  require(read_path(document, list.path).has_value());
  const Fields fields(list);
  const Table table = choose_table(list);
  for (const Column& column : table.columns) {
    const auto field = fields.resolve(column.field.name());
    require(field ? field->name() == column.field.name() : column.field.name() == value_field);
  }
  const auto named = table_of(list, std::array{std::string(name)});
  const Table& shown = named ? *named : table;
  for (const json::Value record : list.records) {
    std::string row;
    shown.append_row(row, record);
    require(json::Document::of(row).root().size() == shown.columns.size());
  }
  const Upstream upstream = read_upstream(list, document.root(), {});
  require(upstream.next_arguments.empty() || json::Document::parse(upstream.next_arguments).has_value());
  require(join_pages(std::array{document, document}).has_value());
}

}  // namespace
}  // namespace weir::results::records

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace weir;
  using namespace weir::results::records;
  const std::string text = utf8::repair(std::string_view(reinterpret_cast<const char*>(data), size));
  const std::string path = text.substr(0, text.find('\n'));
  const json::Document document =
      json::Document::parse(text.substr(path.size())).value_or(json::Document::of(std::string(fallback)));
  check_spelling(path);
  const auto part = read_path(document, path);
  results::require(part ? static_cast<bool>(part->root()) : !part.error().message.empty());
  if (const auto list = find_list(document.root())) {
    check_list(document, *list, path);
  }
  return 0;
}
