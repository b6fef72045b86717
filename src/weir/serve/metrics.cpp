#include "weir/serve/metrics.hpp"

#include <algorithm>
#include <array>

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace weir::serve {
namespace {

constexpr std::array<std::string_view, 9> counted_methods = {
    "tools/call",   "tools/list", "resources/read",  "resources/list",      "prompts/get",
    "prompts/list", "initialize", "server/discover", "subscriptions/listen"};

}  // namespace

struct Metrics::State {
  template <class Metric>
  prometheus::Family<Metric>& add(prometheus::detail::Builder<Metric> builder, const std::string& name,
                                  const std::string& help) {
    return builder.Name(name).Help(help).Register(registry);
  }

  prometheus::Registry registry;
  prometheus::Family<prometheus::Counter>& requests =
      add(prometheus::BuildCounter(), "weir_requests_total", "MCP messages handled");
  prometheus::Family<prometheus::Histogram>& seconds =
      add(prometheus::BuildHistogram(), "weir_request_seconds", "Time to the reply");
  prometheus::Family<prometheus::Counter>& refusals =
      add(prometheus::BuildCounter(), "weir_refusals_total", "HTTP requests turned away");
  prometheus::Family<prometheus::Gauge>& open =
      add(prometheus::BuildGauge(), "weir_open", "What is open now");
};

Metrics::Metrics() : state_(std::make_unique<State>()) {}

Metrics::~Metrics() = default;

void Metrics::count_request(std::string_view method, bool failed, std::chrono::duration<double> took) {
  static const prometheus::Histogram::BucketBoundaries buckets = {0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60};
  const std::string label(std::ranges::count(counted_methods, method) > 0 ? method : "other");
  state_->requests.Add({{"method", label}, {"outcome", failed ? "error" : "ok"}}).Increment();
  state_->seconds.Add({{"method", label}}, buckets).Observe(took.count());
}

void Metrics::count_refusal(int status) {
  state_->refusals.Add({{"status", std::to_string(status)}}).Increment();
}

std::string Metrics::text(const Gauges& gauges) {
  for (const auto& [kind, number] : {std::pair{"connections", gauges.connections},
                                     {"sessions", gauges.sessions},
                                     {"callers", gauges.callers}}) {
    state_->open.Add({{"kind", kind}}).Set(static_cast<double>(number));
  }
  return prometheus::TextSerializer().Serialize(state_->registry.Collect());
}

}  // namespace weir::serve
