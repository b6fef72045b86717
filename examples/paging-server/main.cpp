// A stdio MCP server that pages by tokens. Its one tool returns every order, and weir::results does the rest.
#include <iostream>
#include <string>

#include <weir/json/build.hpp>
#include <weir/results/shaper.hpp>
#include <weir/store/memory_store.hpp>

namespace {

using weir::json::Array;
using weir::json::Document;
using weir::json::Object;
using weir::json::Raw;

// The server cannot know its host's cap, so it keeps below the smallest.
constexpr weir::results::Budget budget = {.tokens = 2000, .bytes = 7500, .error_bytes = 7500, .lines = 1900};

constexpr const char* list_orders_definition =
    R"({"name":"list_orders","description":"List all orders.","inputSchema":{"type":"object"},)"
    R"("annotations":{"readOnlyHint":true}})";

Document list_orders() {
  Array orders;
  for (int id = 1; id <= 5000; ++id) {
    orders.add(Object()
                   .add("id", id)
                   .add("status", id % 10 == 0 ? "refunded" : "paid")
                   .add("customer", Object().add("name", "Customer " + std::to_string(id % 70)))
                   .add("total_cents", id * 37 % 9000));
  }
  const Object text = Object().add("type", "text").add("text", orders.text());
  return Object().add("content", Array().add(text)).document();
}

std::string call_tool(weir::results::Shaper& shaper, const Document& params) {
  const weir::results::Call call = {
      .tool = params["name"].string(), .arguments = params.part(params["arguments"]), .budget = budget};
  if (call.tool == weir::results::read_tool_name) {
    return shaper.read(call);
  }
  if (call.tool != "list_orders") {
    return weir::results::error_result(budget, "no tool named " + call.tool);
  }
  const Document result = list_orders();
  return shaper.shape(call, result).value_or(std::string(result.root().raw()));
}

Object failure(int code, const std::string& message) {
  return Object().add("error", Object().add("code", code).add("message", message));
}

/// The `result` or `error` member of the reply.
Object answer(weir::results::Shaper& shaper, const Document& request) {
  const weir::json::Value method = request["method"];
  Object result;
  if (method.is("tools/call")) {
    return Object().add("result", Raw{call_tool(shaper, request.part(request["params"]))});
  }
  if (method.is("initialize")) {
    result.add("protocolVersion", "2025-06-18")
        .add("capabilities", Object().add("tools", Object()))
        .add("serverInfo", Object().add("name", "orders").add("version", "1"));
  } else if (method.is("tools/list")) {
    const Raw read_tool{std::string(weir::results::read_tool_definition())};
    result.add("tools", Array().add(Raw{list_orders_definition}).add(read_tool));
  } else if (!method.is("ping")) {
    return failure(-32601, "Method not found");
  }
  return Object().add("result", result);
}

void send(Object reply, weir::json::Item id) {
  std::cout << reply.add("jsonrpc", "2.0").add("id", std::move(id)).text() << '\n' << std::flush;
}

}  // namespace

int main() {
  weir::store::MemoryStore store;
  weir::results::Shaper shaper(store);
  for (std::string line; std::getline(std::cin, line);) {
    const auto request = Document::parse(line);
    if (!request) {
      send(failure(-32700, request.error().message), nullptr);
    } else if ((*request)["id"]) {
      send(answer(shaper, *request), (*request)["id"]);
    }
  }
}
