#include "weir/protocol/legacy.hpp"

#include <algorithm>

#include "weir/protocol/modern.hpp"

namespace weir::protocol::legacy {
namespace {

bool knows_block(json::Value block, std::string_view revision) {
  return !(block["type"].is("audio") && revision < "2025-03-26") &&
         !(block["type"].is("resource_link") && revision < "2025-06-18");
}

json::Item block_for(json::Value block, std::string_view revision) {
  if (knows_block(block, revision)) {
    return block;
  }
  if (block["type"].is("audio")) {
    // Every revision has embedded resources, so the sound need not be dropped.
    json::Object resource;
    resource.add("uri", "weir:audio").add("mimeType", block["mimeType"]).add("blob", block["data"]);
    return json::Object().add("type", "resource").add("resource", resource);
  }
  return json::Object().add("type", "text").add("text", block.compact());
}

/// A schema that moved under `properties.result`, with its references to its own root following it.
json::Item rebased(json::Value schema) {
  if (schema.is_array()) {
    json::Array elements;
    for (const json::Value element : schema) {
      elements.add(rebased(element));
    }
    return elements;
  }
  if (!schema.is_object() || schema["$id"].is_string()) {
    return schema;
  }
  json::Object members;
  for (const json::Value member : schema) {
    const std::string key = member.key();
    if (key == "$ref" && (member.is("#") || member.escaped().starts_with("#/"))) {
      members.add(key, "#/properties/result" + member.string().substr(1));
    } else {
      members.add(key,
                  key == "const" || key == "enum" || key == "default" ? json::Item(member) : rebased(member));
    }
  }
  return members;
}

json::Item tool_for(json::Value tool) {
  if (!wraps_output(tool)) {
    return tool;
  }
  json::Object schema;
  schema.add("type", "object")
      .add("properties", json::Object().add("result", rebased(tool["outputSchema"])))
      .add("required", json::Array().add("result"));
  return json::Object(tool).set("outputSchema", schema);
}

template <class Rewrite>
Reply rewrite_each(const Reply& reply, std::string_view list, Rewrite rewrite) {
  json::Array rewritten;
  for (const json::Value element : reply.body[list]) {
    rewritten.add(rewrite(element));
  }
  return Reply::result(json::Object(reply.body.root()).set(list, rewritten));
}

Reply error_for(std::string_view method, Reply reply) {
  const auto with_code = [&](ErrorCode code) {
    return Reply{json::Object(reply.body.root()).set("code", static_cast<int>(code)).document(), true};
  };
  if (method == "resources/read" && reply.has_code(ErrorCode::invalid_params) && reply.body["data"]["uri"]) {
    return with_code(ErrorCode::resource_not_found);
  }
  return modern::is_own_error(reply) ? with_code(ErrorCode::internal_error) : reply;
}

}  // namespace

std::optional<std::string_view> known_revision(std::string_view revision) {
  const auto* found = std::ranges::find(legacy_revisions, revision);
  return found != legacy_revisions.end() ? std::optional(*found) : std::nullopt;
}

Client read_client(const json::Document& params) {
  return {.revision = known_revision(params["protocolVersion"].escaped()).value_or(legacy_revisions.front()),
          .info = params.part(params["clientInfo"]),
          .capabilities = params.part(params["capabilities"])};
}

Reply initialized(const Greeting& greeting, const Client& client) {
  json::Object result;
  result.add("protocolVersion", client.revision)
      .add("capabilities", greeting.capabilities)
      .add("serverInfo", greeting.info);
  if (!greeting.instructions.empty()) {
    result.add("instructions", greeting.instructions);
  }
  return Reply::result(result);
}

Reply for_host(std::string_view method, Reply reply, const Client& client) {
  if (reply.is_error) {
    return error_for(method, std::move(reply));
  }
  if (reply.body["resultType"]) {
    reply =
        Reply::result(json::Object(reply.body.root()).erase("resultType").erase("ttlMs").erase("cacheScope"));
  }
  const auto is_known = [&](json::Value block) { return knows_block(block, client.revision); };
  if (method == "tools/call") {
    if (const json::Value output = reply.body["structuredContent"]; output && !output.is_object()) {
      reply = wrap_output(reply);
    }
    if (!std::ranges::all_of(reply.body["content"], is_known)) {
      return rewrite_each(reply, "content",
                          [&](json::Value block) { return block_for(block, client.revision); });
    }
  } else if (method == "prompts/get" && reply.body["messages"].is_array()) {
    return rewrite_each(reply, "messages", [&](json::Value message) {
      return json::Object(message).set("content", block_for(message["content"], client.revision));
    });
  } else if (method == "tools/list" && std::ranges::any_of(reply.body["tools"], wraps_output)) {
    return rewrite_each(reply, "tools", tool_for);
  }
  return reply;
}

bool wraps_output(json::Value tool) {
  return tool["outputSchema"].is_object() && !tool["outputSchema"]["type"].is("object");
}

Reply wrap_output(const Reply& call_result) {
  const json::Value output = call_result.body["structuredContent"];
  return Reply::result(
      json::Object(call_result.body.root()).set("structuredContent", json::Object().add("result", output)));
}

json::Document initialize_params(const Client& client) {
  json::Object capabilities(client.capabilities.root());
  if (client.era() == Era::modern && client.capabilities["roots"]) {
    // weir learns a modern host's roots late, and then has to tell the server.
    capabilities.set("roots", json::Object().add("listChanged", true));
  }
  return json::Object()
      .add("protocolVersion", client.era() == Era::legacy ? client.revision : legacy_revisions.front())
      .add("capabilities", capabilities)
      .add("clientInfo", client.info.root() ? client.info : own_info())
      .document();
}

Greeting read_greeting(const json::Document& result) {
  return {.info = result.part(result["serverInfo"]),
          .capabilities = result.part(result["capabilities"]),
          .instructions = result["instructions"].string()};
}

}  // namespace weir::protocol::legacy
