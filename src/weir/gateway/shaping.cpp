#include "weir/gateway/shaping.hpp"

#include "weir/async/backlog.hpp"

namespace weir::gateway {
namespace {

/// Such a result is not kept in memory while its page is made.
constexpr std::size_t huge_bytes = std::size_t{4} << 20U;

}  // namespace

async::Task<protocol::Reply> shape_reply(const Context& context, results::Call call, protocol::Reply reply,
                                         ShapeMethod shape) {
  if (context.services.config.transparent || (!reply.is_error && !reply.is_complete()) ||
      results::is_plainly_small(call.budget, call.view, reply.body.root())) {
    co_return reply;
  }
  const async::Backlog::Share waiting(context.services.loop, reply.body.root().raw().size());
  auto shaped = co_await context.services.with_shaper([&](results::Shaper& shaper) {
    if (!reply.is_error && shape == &results::Shaper::shape && reply.body.root().raw().size() > huge_bytes) {
      context.exchange->usage.count_received();
      return shaper.shape_and_release(call, reply.body);
    }
    return (shaper.*(reply.is_error ? &results::Shaper::shape_error : shape))(call, reply.body);
  });
  if (shaped) {
    reply.body = json::Document::of(*std::move(shaped));
    // A page names a result that only this caller can read.
    if (reply.body["cacheScope"].is("public")) {
      reply.body = json::Object(reply.body.root()).set("cacheScope", "private").document();
    }
  }
  co_return reply;
}

}  // namespace weir::gateway
