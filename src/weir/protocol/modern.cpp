#include "weir/protocol/modern.hpp"

#include <algorithm>

namespace weir::protocol::modern {
namespace {

constexpr std::string_view capabilities_key = "io.modelcontextprotocol/clientCapabilities";
constexpr std::string_view client_info_key = "io.modelcontextprotocol/clientInfo";
constexpr std::string_view server_info_key = "io.modelcontextprotocol/serverInfo";
constexpr std::string_view log_level_key = "io.modelcontextprotocol/logLevel";

bool is_cacheable(std::string_view method) {
  return method == "server/discover" || method == "tools/list" || method == "prompts/list" ||
         method == "resources/list" || method == "resources/templates/list" || method == "resources/read";
}

tl::unexpected<Reply> missing(std::string_view key, std::string_view kind) {
  return tl::unexpected(
      Reply::error(ErrorCode::invalid_params, fmt::format("_meta needs {}, {}", key, kind)));
}

}  // namespace

bool claims(std::string_view method, json::Value params) {
  const json::Value meta = params["_meta"];
  return method == "server/discover" || meta[version_key] || meta[capabilities_key];
}

bool removed(std::string_view method) {
  return method == "initialize" || method == "ping" || method == "logging/setLevel" ||
         method == "resources/subscribe" || method == "resources/unsubscribe" || method == "tasks/result" ||
         method == "tasks/list";
}

bool may_ask_for_input(std::string_view method) {
  return method == "tools/call" || method == "prompts/get" || method == "resources/read";
}

tl::expected<Client, Reply> read_client(const json::Document& params) {
  const json::Value meta = params["_meta"];
  const json::Value version = meta[version_key];
  if (!version.is_string()) {
    return missing(version_key, "a string");
  }
  if (!version.is(modern_revision)) {
    return tl::unexpected(Reply::error(
        ErrorCode::unsupported_version, "Unsupported protocol version",
        json::Object().add("supported", json::Array().add(modern_revision)).add("requested", version)));
  }
  if (!meta[capabilities_key].is_object()) {
    return missing(capabilities_key, "an object");
  }
  if (meta[log_level_key] && !is_log_level(meta[log_level_key])) {
    return missing(log_level_key, "a log level such as info");
  }
  return Client{.revision = modern_revision,
                .info = params.part(meta[client_info_key]),
                .capabilities = params.part(meta[capabilities_key]),
                .log_level = meta[log_level_key].string()};
}

json::Document without_client(json::Value params) {
  json::Object meta(params["_meta"]);
  meta.erase(version_key).erase(capabilities_key).erase(client_info_key).erase(log_level_key);
  json::Object rest(params);
  return (meta.empty() ? rest.erase("_meta") : rest.set("_meta", meta)).document();
}

Reply discovery(const Greeting& greeting) {
  json::Object result;
  result.add("supportedVersions", json::Array().add(modern_revision))
      .add("capabilities", greeting.capabilities);
  if (!greeting.instructions.empty()) {
    result.add("instructions", greeting.instructions);
  }
  return Reply::result(result.add("_meta", json::Object().add(server_info_key, greeting.info)));
}

Reply for_host(std::string_view method, Reply reply) {
  if (reply.has_code(ErrorCode::resource_not_found)) {
    return {
        json::Object(reply.body.root()).set("code", static_cast<int>(ErrorCode::invalid_params)).document(),
        true};
  }
  if (!reply.is_complete()) {
    return reply;
  }
  json::Object result(reply.body.root());
  result.set("resultType", "complete");
  if (is_cacheable(method) && !reply.body["ttlMs"]) {
    result.add("ttlMs", 0);
  }
  if (is_cacheable(method) && !reply.body["cacheScope"]) {
    result.add("cacheScope", "private");
  }
  return Reply::result(result);
}

json::Document with_client(json::Value params, const Client& client) {
  json::Object meta(params["_meta"]);
  json::Object capabilities(client.capabilities.root());
  // A legacy host could not take a task of this era in place of a result.
  if (const json::Value extensions = client.capabilities["extensions"];
      extensions && client.era() == Era::legacy) {
    capabilities.set("extensions", json::Object(extensions).erase(tasks_extension));
  }
  meta.set(version_key, modern_revision)
      .set(capabilities_key, capabilities.erase("tasks"))
      .set(client_info_key, client.info.root() ? client.info : own_info());
  if (!client.log_level.empty()) {
    meta.set(log_level_key, client.log_level);
  }
  return json::Object(params).set("_meta", meta).document();
}

std::optional<Greeting> read_greeting(const json::Document& result) {
  if (std::ranges::none_of(result["supportedVersions"],
                           [](json::Value offered) { return offered.is(modern_revision); })) {
    return std::nullopt;
  }
  const json::Value info = result["_meta"][server_info_key];
  return Greeting{.era = Era::modern,
                  .info = result.part(info ? info : result["serverInfo"]),
                  .capabilities = result.part(result["capabilities"]),
                  .instructions = result["instructions"].string()};
}

bool is_own_error(const Reply& reply) {
  return reply.has_code(ErrorCode::header_mismatch) || reply.has_code(ErrorCode::capability_needed) ||
         reply.has_code(ErrorCode::unsupported_version);
}

}  // namespace weir::protocol::modern
