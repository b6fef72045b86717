#include "weir/audit/weigh.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "weir/base/text.hpp"
#include "weir/catalog/definition.hpp"
#include "weir/json/build.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/call.hpp"
#include "weir/results/formats/data.hpp"
#include "weir/results/source/blocks.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::audit {
namespace {

constexpr std::size_t fields_of_a_result = 5;
constexpr int deepest_field = 8;

std::string member_text(json::Value member) {
  return json::quote(member.key()) + ':' + as_read(member);
}

std::string cell_text(json::Value cell) {
  return cell.is_string() ? cell.string() : as_read(cell);
}

/// The members that share a path.
struct Column {
  std::vector<json::Value> members;
  std::size_t bytes = 0;
};

using Columns = std::map<std::string, Column>;

void add_members(Columns& columns, const std::string& path, json::Value value) {
  const std::string inner_path = value.is_array() ? path + "[]" : path + (path.empty() ? "" : ".");
  for (const json::Value inner : value) {
    if (value.is_array()) {
      add_members(columns, inner_path, inner);
    } else {
      Column& column = columns[inner_path + inner.key()];
      column.members.push_back(inner);
      column.bytes += inner.raw().size() + inner.escaped_key().size();
    }
  }
}

/// To say that `items` is nearly all of a result says nothing, so such a member gives way to its own.
Columns columns_of(json::Value root) {
  Columns columns;
  add_members(columns, "", root);
  for (int depth = 0; depth < deepest_field && !columns.empty(); ++depth) {
    const auto largest =
        std::ranges::max_element(columns, {}, [](const auto& entry) { return entry.second.bytes; });
    Columns inner;
    if (largest->second.bytes * 3 > root.raw().size() * 2) {
      for (const json::Value member : largest->second.members) {
        add_members(inner, largest->first, member);
      }
    }
    if (inner.empty()) {
      break;
    }
    columns.erase(largest);
    columns.merge(inner);
  }
  return columns;
}

}  // namespace

ResultText::ResultText(json::Value result)
    : structured(as_read(result["structuredContent"])),
      meta(as_read(result["_meta"])),
      is_error(result["isError"].is_true()),
      tokens(stats::shown_tokens(results::tool_result_layout, result, results::unlimited)) {
  using Kind = results::Block::Kind;
  json::Array kept;
  for (const results::Block& block : results::blocks_of(results::tool_result_layout, result)) {
    if (block.kind != Kind::binary) {
      blocks.push_back(block.kind == Kind::text ? block.text.string() : as_read(block.whole));
      kept.add(json::Raw{as_read(block.whole)});
    }
  }
  content = join(blocks, "\n");
  json::Object members;
  for (const json::Value member : result) {
    members.add(member.key(), json::Raw{member.key() == "content" ? kept.text() : as_read(member)});
  }
  whole = members.text();
}

std::size_t Scales::scaled(std::size_t tokens) const {
  return std::llround(static_cast<double>(tokens) * scale_);
}

std::size_t Scales::text(std::string_view text) const {
  return scaled(tokens::count(text));
}

Costs Scales::definition(json::Value tool) const {
  json::Object extras(tool);
  extras.erase("name").erase("description").erase("inputSchema");
  return {.tools = 1,
          .definitions = text(catalog::model_text_of(tool)),
          .descriptions = text(as_read(tool["description"])),
          .extras = extras.empty() ? 0 : text(as_read(extras.document().root()))};
}

std::vector<Field> Scales::definition_fields(json::Value tool) const {
  std::vector<Field> fields;
  const auto add = [&](std::string name, json::Value member) {
    if (member) {
      fields.push_back({.name = std::move(name), .tokens = text(member_text(member)), .count = 1});
    }
  };
  add("description", tool["description"]);
  for (const json::Value parameter : tool["inputSchema"]["properties"]) {
    add("parameter " + parameter.key(), parameter);
  }
  for (const json::Value keyword : tool["inputSchema"]) {
    if (!is_one_of(keyword.key(), {"type", "properties", "required"})) {
      add("schema " + keyword.key(), keyword);
    }
  }
  return fields;
}

Costs Scales::result(const ResultText& result) const {
  return {.extras = scaled(result.tokens.smaller) + text(result.meta),
          .calls = 1,
          .results = scaled(result.tokens.larger)};
}

std::vector<Field> Scales::result_fields(const ResultText& result) const {
  const auto shared = [](const std::string& text) { return std::make_shared<const std::string>(text); };
  std::vector<std::shared_ptr<const std::string>> texts;
  std::ranges::transform(result.blocks, std::back_inserter(texts), shared);
  auto data =
      texts.size() == 1 ? results::formats::read_data(texts.front()) : results::formats::read_blocks(texts);
  data = data ? data : results::formats::read_data(shared(result.structured));
  if (!data) {
    return {};
  }
  using results::formats::Format;
  const bool is_grid =
      data->format == Format::csv || data->format == Format::tsv || data->format == Format::markdown_table;
  Columns columns = columns_of(data->document.root());
  std::vector<std::pair<std::string, Column>> largest;
  std::ranges::move(columns, std::back_inserter(largest));
  sort_heaviest_first(largest, [](const auto& entry) { return entry.second.bytes; });
  // Bytes are a good guide, and spare counting every field of a large result.
  largest.resize(std::min(largest.size(), fields_of_a_result * 4));
  std::erase_if(largest, [&](const auto& entry) {
    return entry.second.bytes * 100 < data->document.root().raw().size();
  });
  std::vector<Field> fields;
  for (const auto& [path, column] : largest) {
    std::string members;
    for (const json::Value member : column.members) {
      members += (is_grid ? cell_text(member) : member_text(member)) + ',';
    }
    fields.push_back({.name = path, .tokens = text(members), .count = column.members.size()});
  }
  sort_heaviest_first(fields, &Field::tokens);
  fields.resize(std::min(fields.size(), fields_of_a_result));
  return fields;
}

}  // namespace weir::audit
