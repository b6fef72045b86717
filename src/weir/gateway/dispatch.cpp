#include "weir/gateway/dispatch.hpp"

#include <algorithm>

#include "weir/gateway/greeting.hpp"
#include "weir/gateway/resources.hpp"
#include "weir/gateway/tasks.hpp"
#include "weir/gateway/tools.hpp"
#include "weir/protocol/legacy.hpp"
#include "weir/protocol/modern.hpp"

namespace weir::gateway {
namespace {

using protocol::Reply;
using upstream::Request;
using Handler = async::Task<Reply> (*)(const Context&, Request);

async::Task<Reply> introduce(const Context& context, Request request) {
  const auto greeting = co_await greet(context);
  if (!greeting) {
    co_return greeting.error();
  }
  co_return request.method == "initialize"
      ? protocol::legacy::initialized(*greeting, context.exchange->client)
      : protocol::modern::discovery(*greeting);
}

async::Task<Reply> relay_unknown(const Context& context, Request request) {
  if (context.services.wraps_one()) {
    co_return co_await context.fleet.servers().front()->request(std::move(request), context.exchange);
  }
  co_return Reply::method_not_found(request.method);
}

constexpr std::array<std::pair<std::string_view, Handler>, 7> handlers = {{
    {"tools/call", call_tool},
    {"tools/list", list_tools},
    {"resources/read", read_resource},
    {"prompts/get", get_prompt},
    {"completion/complete", complete},
    {"initialize", introduce},
    {"server/discover", introduce},
}};

}  // namespace

async::Task<Reply> dispatch(const Context& context, Request request) {
  for (const auto& [method, handler] : handlers) {
    if (method == request.method) {
      return handler(context, std::move(request));
    }
  }
  if (const auto* kind = std::ranges::find(upstream::list_kinds, request.method, &upstream::ListKind::method);
      kind != upstream::list_kinds.end()) {
    return list_merged(context, *kind, std::move(request));
  }
  const Handler handler = request.method.starts_with("tasks/") ? relay_task_request : relay_unknown;
  return handler(context, std::move(request));
}

}  // namespace weir::gateway
