#include "weir/results/shaper.hpp"

namespace weir::results {

std::string_view read_tool_definition() {
  return R"({"name":"read_result",)"
         R"("description":"Query or page through a stored result. Give cursor, or result and an option; path combines with others.",)"
         R"("inputSchema":{"type":"object","properties":{)"
         R"("result":{"type":"string"},)"
         R"("cursor":{"type":"string"},)"
         R"("sql":{"type":"string","description":"SQLite SELECT on t. Every field is a column, omitted and nested too (\"user.login\"); arrays via json_each. Text is t(line,text). Other result ids are tables"},)"
         R"("fields":{"type":"array","items":{"type":"string"}},)"
         R"("path":{"type":"string","description":"One part: [3].body, items[].tags"},)"
         R"("grep":{"type":"string","description":"Regex for rows or lines"},)"
         R"("lines":{"type":"string","description":"120-180, or -50 for the last 50"},)"
         R"("since":{"type":"string","description":"Earlier result id: show changes"},)"
         R"("full":{"type":"boolean","description":"The exact original"},)"
         R"("more":{"type":"boolean","description":"Also fetch the server's remaining pages"}}},)"
         R"("annotations":{"readOnlyHint":true,"openWorldHint":false}})";
}

}  // namespace weir::results
