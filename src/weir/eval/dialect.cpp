#include "weir/eval/dialect.hpp"

#include "weir/base/text.hpp"

namespace weir::eval {
namespace {

using Headers = std::vector<std::pair<std::string, std::string>>;

json::Object function_of(json::Value tool, std::string_view schema_key) {
  return json::Object(tool).erase("inputSchema").set(schema_key, tool["inputSchema"]);
}

json::Array append(json::Array array, std::span<const std::string> messages) {
  for (const std::string& text : messages) {
    array.add(json::Raw{text});
  }
  return array;
}

class OpenAi final : public Dialect {
public:
  std::string_view path() const override { return "/chat/completions"; }

  Headers headers(const std::string& key) const override {
    return key.empty() ? Headers() : Headers{{"Authorization", "Bearer " + key}};
  }

  json::Object request(const Listing& listing, std::span<const std::string> messages) const override {
    json::Array tools;
    for (const json::Value tool : listing.tools()) {
      tools.add(json::Object().set("type", "function").set("function", function_of(tool, "parameters")));
    }
    json::Array system;
    if (!listing.instructions().empty()) {
      system.add(json::Raw{message("system", listing.instructions())});
    }
    return json::Object().set("tools", tools).set("messages", append(system, messages));
  }

  Result<Turn> read(const json::Document& reply) const override {
    const json::Value choice = reply["choices"].at(0);
    if (!choice["message"].is_object()) {
      return fail("the reply is no OpenAI chat completion");
    }
    Turn turn{.message = choice["message"].compact()};
    for (const json::Value call : choice["message"]["tool_calls"]) {
      turn.calls.push_back(
          {call["function"]["name"].string(), arguments_of(reply, call["function"]["arguments"])});
      turn.call_ids.push_back(call["id"].string());
    }
    return turn;
  }

  std::vector<std::string> results(const Turn& turn, std::span<const Lookup> lookups) const override {
    std::vector<std::string> messages(lookups.size());
    for (std::size_t i = 0; i < lookups.size(); ++i) {
      messages[i] = json::Object()
                        .set("role", "tool")
                        .set("tool_call_id", turn.call_ids[i])
                        .set("content", lookups[i].reply)
                        .text();
    }
    return messages;
  }

private:
  /// They are JSON in a string, though some servers send the object itself, or nothing for no arguments.
  static json::Document arguments_of(const json::Document& reply, json::Value arguments) {
    if (arguments.is_object()) {
      return reply.part(arguments);
    }
    const std::string text = arguments.string();
    return json::Document::parse(trim(text).empty() ? "{}" : text).value_or(json::Document());
  }
};

class Anthropic final : public Dialect {
public:
  std::string_view path() const override { return "/messages"; }

  Headers headers(const std::string& key) const override {
    Headers headers{{"anthropic-version", "2023-06-01"}};
    if (!key.empty()) {
      headers.emplace_back("x-api-key", key);
    }
    return headers;
  }

  json::Object request(const Listing& listing, std::span<const std::string> messages) const override {
    constexpr int max_output_tokens = 4096;
    json::Array tools;
    for (const json::Value tool : listing.tools()) {
      tools.add(function_of(tool, "input_schema"));
    }
    auto body = json::Object().set("max_tokens", max_output_tokens).set("tools", tools);
    if (!listing.instructions().empty()) {
      body.set("system", listing.instructions());
    }
    return body.set("messages", append({}, messages));
  }

  Result<Turn> read(const json::Document& reply) const override {
    if (!reply["content"].is_array()) {
      return fail("the reply is no Anthropic message");
    }
    Turn turn{.message = message("assistant", reply["content"])};
    for (const json::Value block : reply["content"]) {
      if (block["type"].is("tool_use")) {
        turn.calls.push_back({block["name"].string(), reply.part(block["input"])});
        turn.call_ids.push_back(block["id"].string());
      }
    }
    return turn;
  }

  std::vector<std::string> results(const Turn& turn, std::span<const Lookup> lookups) const override {
    json::Array blocks;
    for (std::size_t i = 0; i < lookups.size(); ++i) {
      blocks.add(json::Object()
                     .set("type", "tool_result")
                     .set("tool_use_id", turn.call_ids[i])
                     .set("content", lookups[i].reply));
    }
    return {message("user", blocks)};
  }
};

}  // namespace

const Dialect& Dialect::openai() {
  static const OpenAi dialect;
  return dialect;
}

const Dialect& Dialect::anthropic() {
  static const Anthropic dialect;
  return dialect;
}

std::string message(std::string_view role, json::Item content) {
  return json::Object().set("role", role).set("content", std::move(content)).text();
}

}  // namespace weir::eval
