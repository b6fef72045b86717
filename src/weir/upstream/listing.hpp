// What a server offers. It is kept in the store, so that the next start can answer before the server does.
#pragma once

#include <array>
#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "weir/upstream/connection.hpp"

namespace weir::upstream {

struct ListKind {
  std::string_view method;
  /// The result's member that holds the list.
  std::string_view member;
  std::string_view capability;
};

constexpr ListKind tool_list{"tools/list", "tools", "tools"};
constexpr ListKind prompt_list{"prompts/list", "prompts", "prompts"};
constexpr ListKind resource_list{"resources/list", "resources", "resources"};
constexpr ListKind template_list{"resources/templates/list", "resourceTemplates", "resources"};
constexpr std::array list_kinds = {tool_list, prompt_list, resource_list, template_list};

struct Listing {
  /// Nothing if the server has never answered.
  std::optional<protocol::Greeting> greeting;
  /// Whole arrays, by `ListKind::member`.
  std::map<std::string_view, json::Document> lists;
  /// Why the server is unavailable.
  std::string failure;
  std::chrono::system_clock::time_point saved;

  json::Document list(const ListKind& kind) const;
};

std::string encode(const Listing& listing);
std::optional<Listing> decode_listing(std::string text);

/// Every page of a list, as one array.
async::Task<Result<json::Document>> fetch_list(Connection& connection, protocol::Client client, ListKind kind,
                                               std::string server_name);

}  // namespace weir::upstream
