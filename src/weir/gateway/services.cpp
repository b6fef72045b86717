#include "weir/gateway/services.hpp"

#include <algorithm>

#include "weir/base/heap.hpp"
#include "weir/base/system.hpp"

namespace weir::gateway {
namespace {

constexpr async::Duration idle_after = std::chrono::seconds(60);

bool is_open(const catalog::Filter& filter) {
  return filter.allow.empty() && filter.deny.empty();
}

}  // namespace

Services::Services(async::Loop& event_loop, config::Config settings)
    : loop(event_loop),
      config(std::move(settings)),
      store(store::open(config.store.empty() ? state_folder() : config.store, config.retention)),
      shaper_(*store) {}

bool Services::hides_no_tool(const std::string& toolset) const {
  return wraps_one() && toolset.empty() && is_open(config.catalog.filter) &&
         is_open(config.servers.front().filter);
}

void Services::keep_stats() {
  if (config.keeps_stats && !config.transparent) {
    recorder = std::make_unique<stats::Recorder>(state_folder());
  }
}

void Services::release_memory_when_idle() {
  idle_ = loop.after(idle_after, [this] {
    loop.spawn(loop.offload([this] {
      shaper_.release_memory();
      trim_heap();
    }));
  });
}

}  // namespace weir::gateway
