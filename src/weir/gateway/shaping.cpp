#include "weir/gateway/shaping.hpp"

namespace weir::gateway {

async::Task<protocol::Reply> shape_reply(const Context& context, results::Call call, protocol::Reply reply,
                                         ShapeMethod shape) {
  if (context.services.config.transparent || (!reply.is_error && !reply.is_complete()) ||
      results::is_plainly_small(call.budget, call.view, reply.body.root())) {
    co_return reply;
  }
  auto shaped = co_await context.services.with_shaper([&](results::Shaper& shaper) {
    return (shaper.*(reply.is_error ? &results::Shaper::shape_error : shape))(call, reply.body);
  });
  if (shaped) {
    reply.body = json::Document::of(*std::move(shaped));
  }
  co_return reply;
}

}  // namespace weir::gateway
