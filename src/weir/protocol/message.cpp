#include "weir/protocol/message.hpp"

#include "weir/json/escape.hpp"

namespace weir::protocol {
namespace {

json::Object text_result(std::string_view text) {
  return json::Object().add("content",
                            json::Array().add(json::Object().add("type", "text").add("text", text)));
}

/// `members` are JSON text, and precede `body`. Every call is written this way twice, hence no json::Object.
std::string encode(std::string_view members, std::string_view key, const json::Item& body) {
  std::string text;
  text.reserve(members.size() + body.text().size() + json::padding);
  text.append(R"({"jsonrpc":"2.0",)").append(members);
  if (!body.text().empty()) {
    text.append(R"(,")").append(key).append(R"(":)").append(body.text());
  }
  text += '}';
  return text;
}

Result<Message> decode_response(const json::Document& document) {
  const bool is_error = document["error"] && !document["error"].is_null();
  const json::Value body = document[is_error ? "error" : "result"];
  if (!body) {
    return fail("it has no method, result or error");
  }
  if (!body.is_object()) {
    return fail("its {} is not an object", body.key());
  }
  return Message{.kind = Message::Kind::response,
                 .id = id_text(document["id"]),
                 .reply = {document.part(body), is_error}};
}

}  // namespace

Reply Reply::result(const json::Object& result) {
  return {result.document()};
}

Reply Reply::error(ErrorCode code, std::string_view message, json::Item data) {
  json::Object error;
  error.add("code", static_cast<int>(code)).add("message", message).add("data", std::move(data));
  return {error.document(), true};
}

Reply Reply::method_not_found(std::string_view method) {
  return error(ErrorCode::method_not_found, fmt::format("Method not found: {}", method));
}

Reply Reply::tool_error(std::string_view text) {
  // Some hosts do not tell the model about the flag.
  return result(text_result(text.starts_with("Error") ? std::string(text) : fmt::format("Error: {}", text))
                    .add("isError", true));
}

bool Reply::is_complete() const {
  const json::Value type = body["resultType"];
  return !is_error && (!type || type.is("complete"));
}

std::string id_text(json::Value id) {
  return id.is_string() ? json::quote(id.string()) : std::string(id.is_number() ? id.raw() : "null");
}

Result<Message> decode(const json::Document& document) {
  if (!document.root().is_object()) {
    return fail("it is not a JSON object");
  }
  const json::Value method = document["method"];
  if (!method) {
    return decode_response(document);
  }
  if (!document["jsonrpc"].is("2.0")) {
    return fail(R"(its jsonrpc is not "2.0")");
  }
  if (!method.is_string()) {
    return fail("its method is not a string");
  }
  Message message{.kind = Message::Kind::notification, .method = method.string()};
  if (const json::Value params = document["params"]; params.is_object()) {
    message.params = document.part(params);
  } else if (params && !params.is_null()) {
    return fail("its params is not an object");
  }
  if (document["id"]) {
    message.kind = Message::Kind::request;
    message.id = id_text(document["id"]);
    if (message.id == "null") {
      return fail("its id is not a string or a number");
    }
  }
  return message;
}

std::string encode_request(std::int64_t id, std::string_view method, json::Value params) {
  return encode(R"("id":)" + std::to_string(id) + R"(,"method":)" + json::quote(method), "params", params);
}

std::string encode_notification(std::string_view method, json::Value params) {
  return encode(R"("method":)" + json::quote(method), "params", params);
}

std::string encode_reply(std::string_view id, const Reply& reply) {
  return encode(std::string(R"("id":)").append(id), reply.is_error ? "error" : "result", reply.body);
}

json::Document with_meta(json::Value object, std::string_view key, json::Item value) {
  return json::Object(object)
      .set("_meta", json::Object(object["_meta"]).set(key, std::move(value)))
      .document();
}

}  // namespace weir::protocol
