// The blocks of a message from a server, and which of them are text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "weir/json/value.hpp"

namespace weir::results {

/// Where one kind of message keeps its blocks.
struct Layout {
  enum class Kind { tool_result, resource, prompt, error };

  Kind kind;
  /// The member that holds the blocks. An error's is its one text.
  std::string_view blocks;
  /// The member that holds data beside them, if any.
  std::string_view structured;
};

constexpr Layout tool_result_layout = {Layout::Kind::tool_result, "content", "structuredContent"};
constexpr Layout resource_layout = {Layout::Kind::resource, "contents"};
constexpr Layout prompt_layout = {Layout::Kind::prompt, "messages"};
constexpr Layout error_layout = {Layout::Kind::error, "message", "data"};

/// By `Layout::blocks`; null for any other name.
const Layout* find_layout(std::string_view blocks);

struct Block {
  enum class Kind {
    text,
    /// Images, audio, blobs and apps: no model reads them as text, so they are never touched or counted.
    binary,
    /// Resource links and unknown types: untouched, but they count.
    other,
  };

  Kind kind = Kind::other;
  json::Value whole;
  /// Of a text: its string, and the path to that inside `whole`.
  json::Value text;
  std::string_view text_path;
  /// The URI of a resource, or the role of a message; else absent.
  json::Value label;
};

std::vector<Block> blocks_of(const Layout& layout, json::Value message);

/// Whether a member of a message says how the call went, so that every reply must have it.
bool is_status(json::Value member);

/// Whether a result is for an MCP App, which needs it whole.
bool is_for_app(json::Value result);

}  // namespace weir::results
