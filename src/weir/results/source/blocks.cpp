#include "weir/results/source/blocks.hpp"

#include "weir/base/text.hpp"

namespace weir::results {
namespace {

Block resource_block(json::Value whole, json::Value resource, std::string_view text_path) {
  const bool is_app = resource["uri"].string().starts_with("ui://") ||
                      contains(resource["mimeType"].escaped(), "profile=mcp-app");
  if (is_app || (resource["blob"].is_string() && !resource["text"].is_string())) {
    return {.kind = Block::Kind::binary, .whole = whole};
  }
  if (!resource["text"].is_string()) {
    return {.whole = whole};
  }
  return {Block::Kind::text, whole, resource["text"], text_path, resource["uri"]};
}

Block content_block(json::Value content) {
  const json::Value type = content["type"];
  if (type.is("text") && content["text"].is_string()) {
    return {Block::Kind::text, content, content["text"], ".text"};
  }
  if (type.is("resource")) {
    return resource_block(content, content["resource"], ".resource.text");
  }
  return {.kind = type.is("image") || type.is("audio") ? Block::Kind::binary : Block::Kind::other,
          .whole = content};
}

Block message_block(json::Value message) {
  Block block = content_block(message["content"]);
  block.whole = message;
  block.text_path = block.text_path == ".text" ? ".content.text" : ".content.resource.text";
  block.label = message["role"];
  return block;
}

}  // namespace

const Layout* find_layout(std::string_view blocks) {
  for (const Layout* layout : {&tool_result_layout, &resource_layout, &prompt_layout, &error_layout}) {
    if (layout->blocks == blocks) {
      return layout;
    }
  }
  return nullptr;
}

std::vector<Block> blocks_of(const Layout& layout, json::Value message) {
  const json::Value member = message[layout.blocks];
  if (member.is_string()) {
    return {{Block::Kind::text, member, member}};
  }
  if (!member.is_array()) {
    return member ? std::vector<Block>{{.whole = member}} : std::vector<Block>();
  }
  std::vector<Block> blocks;
  for (const json::Value element : member) {
    blocks.push_back(layout.kind == Layout::Kind::resource ? resource_block(element, element, ".text")
                     : layout.kind == Layout::Kind::prompt ? message_block(element)
                                                           : content_block(element));
  }
  return blocks;
}

bool is_status(json::Value member) {
  constexpr std::size_t longest = 24;
  const std::string key = member.key();
  return (key == "isError" || key == "resultType" || key == "code") && member.raw().size() <= longest;
}

bool is_for_app(json::Value result) {
  const json::Value meta = result["_meta"];
  return meta["ui"]["resourceUri"].is_string() || meta["ui/resourceUri"].is_string();
}

}  // namespace weir::results
