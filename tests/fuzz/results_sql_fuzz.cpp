// Any query gets an error, or rows that each have a value for every column.
#include <cstdint>
#include <cstdlib>

#include "weir/results/sql/query.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  namespace sql = weir::results::sql;
  static const auto document = weir::json::Document::of(
      R"([{"id":1,"ID":"2","n":2.50,"ok":true,"u":{"a":"x"},"l":[{"b":1}]},{"id":12345678901234567890123,"n":"a"}])");
  static const sql::Source table =
      sql::RecordSource{document, *weir::results::records::find_list(document.root())};
  const auto find_text = [](std::string_view) {
    return sql::Source(std::make_shared<const std::string>("a\n1\n"));
  };
  const auto answer = sql::query(
      std::string(bytes, bytes + size), table, find_text,
      {.time = std::chrono::milliseconds(50), .memory_bytes = 1U << 22U, .answer_bytes = 1U << 20U});
  for (const weir::json::Value row : answer ? answer->rows.root() : weir::json::Value()) {
    if (row.size() != answer->columns.size()) {
      std::abort();
    }
  }
  return 0;
}
