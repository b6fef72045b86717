// What all callers share. Like all of this part, for the loop's thread only.
#pragma once

#include <memory>
#include <utility>

#include "weir/async/loop.hpp"
#include "weir/config/config.hpp"
#include "weir/results/shaper.hpp"
#include "weir/stats/recorder.hpp"
#include "weir/store/open.hpp"

namespace weir::gateway {

/// One host on stdio; or over HTTP, any on this machine, or any with a token.
enum class Hosts { one, local, authenticated };

class Services {
public:
  Services(async::Loop& event_loop, config::Config settings);

  /// weir stands in for one server, rather than joining several.
  bool wraps_one() const { return config.catalog.single_server; }
  /// It wraps one server, and all of that server's tools may be called.
  bool hides_no_tool(const std::string& toolset) const;
  /// Nothing is shaped or hidden, so tools need no catalog.
  bool only_relays(const std::string& toolset) const { return config.transparent && hides_no_tool(toolset); }

  /// Runs `work(shaper)` off the loop, since it may parse megabytes or wait for the store.
  template <class Work>
  auto with_shaper(Work work) {
    release_memory_when_idle();
    return loop.offload([this, work = std::move(work)] { return work(shaper_); });
  }

  /// Records use for `weir stats`, unless the user said no. Only a real host's use is worth that.
  void keep_stats();

  async::Loop& loop;
  const config::Config config;
  Hosts hosts = Hosts::one;
  const std::unique_ptr<store::ManagedStore> store;
  /// Null when nothing is recorded.
  std::unique_ptr<stats::Recorder> recorder;

private:
  void release_memory_when_idle();

  results::Shaper shaper_;
  async::Timer idle_;
};

}  // namespace weir::gateway
