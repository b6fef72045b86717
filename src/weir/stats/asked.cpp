#include "weir/stats/asked.hpp"

#include <algorithm>
#include <set>

#include "weir/base/text.hpp"
#include "weir/results/page/cursor.hpp"
#include "weir/results/sql/tokens.hpp"
#include "weir/stats/measure.hpp"

namespace weir::stats {
namespace {

using results::sql::Token;
using results::sql::Tokens;

std::optional<json::Document> parse_line(std::string_view line) {
  auto parsed = json::Document::parse(std::string(line));
  return parsed ? std::optional(*std::move(parsed)) : std::nullopt;
}

/// Whether the query itself gives this name to a column or a table, or takes it as a table.
bool is_declared(const Tokens& tokens, std::size_t index) {
  const Token& before = tokens[index - 1];
  const bool follows_value =
      before.is({")", "end"}) || (before.kind != Token::Kind::keyword && before.kind != Token::Kind::symbol);
  return follows_value || before.is({"as", "from", "join", "with", "collate"}) ||
         (tokens[index + 1].is({"as"}) && tokens[index + 2].is({"("}));
}

/// With nothing left between brackets.
std::string without_positions(std::string_view path) {
  std::string text;
  bool is_inside = false;
  for (const char c : path) {
    is_inside = is_inside && c != ']';
    text.append(is_inside ? 0 : 1, c);
    is_inside = is_inside || c == '[';
  }
  return text;
}

}  // namespace

std::optional<FirstPage> read_first_page(const Body& reply) {
  for (const results::Block& block : results::blocks_of(layout_of(reply), reply.document.root())) {
    if (!block.text.escaped().starts_with(R"({\"result\":\")")) {
      continue;
    }
    const std::string text = block.text.string();
    const auto lines = split(text, '\n');
    const auto envelope = parse_line(lines.front());
    if (!envelope || !results::is_result_id((*envelope)["result"].string())) {
      continue;
    }
    FirstPage page{.result = (*envelope)["result"].string(),
                   .list_path = (*envelope)["path"].string(),
                   .view_failed = static_cast<bool>((*envelope)["view_failed"])};
    const bool is_table = (*envelope)["rows"] && !(*envelope)["sql"] && lines.size() > 1;
    const json::Document header = (is_table ? parse_line(lines[1]) : std::nullopt).value_or(json::Document());
    for (const json::Value column : header.root()) {
      page.columns.push_back(column.string());
    }
    return page;
  }
  return std::nullopt;
}

std::vector<std::string> fields_in_sql(std::string_view sql) {
  const Tokens tokens(sql);
  std::set<std::string> declared = {"rowid", "true", "false"};
  std::vector<std::string> names;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (token.is({"json_each", "json_tree"})) {
      declared.insert({"key", "value", "type", "atom", "fullkey", "path", "parent"});
    }
    if (token.kind != Token::Kind::name) {
      continue;
    }
    // Its names may be another result's, or columns that the query makes up.
    if (results::is_result_id(token.text) ||
        (tokens[i - 1].is({"with", "recursive"}) && tokens[i + 1].is({"("}))) {
      return {};
    }
    if (is_declared(tokens, i)) {
      declared.insert(to_lower(token.text));
    } else if (tokens.may_be_column(i) && std::ranges::count(names, token.text) == 0) {
      names.push_back(token.text);
    }
  }
  std::erase_if(names, [&](const std::string& name) { return declared.contains(to_lower(name)); });
  const bool is_on_text =
      std::ranges::all_of(names, [](const std::string& name) { return is_one_of(name, {"line", "text"}); });
  return is_on_text ? std::vector<std::string>() : names;
}

std::string field_in_path(std::string_view path, std::string_view list_path) {
  const std::string general = without_positions(path);
  const std::string list = std::string(list_path) + (contains(list_path, "[]") ? "." : "[].");
  for (const std::string_view prefix : {std::string_view(list), std::string_view("[].")}) {
    // What stands in quotes was a key, and is gone.
    if (general.starts_with(prefix) && !contains(path, "['") && !contains(path, "[\"")) {
      return general.substr(prefix.size());
    }
  }
  return {};
}

bool is_plain_field(std::string_view field) {
  constexpr std::size_t longest = 100;
  return !field.empty() && field.size() <= longest && !contains(field, "*") &&
         without_positions(field) == field;
}

std::string field_key(std::string_view field) {
  std::string key = to_lower(field);
  std::erase_if(key, [](char c) { return contains("[]._- ", std::string_view(&c, 1)); });
  return key;
}

}  // namespace weir::stats
