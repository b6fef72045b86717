// What `/metrics` reports, for Prometheus. Labels never hold a caller's or a server's own text.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace weir::serve {

struct Gauges {
  std::size_t connections = 0;
  std::size_t sessions = 0;
  std::size_t callers = 0;
};

class Metrics {
public:
  Metrics();
  ~Metrics();

  void count_request(std::string_view method, bool failed, std::chrono::duration<double> took);
  void count_refusal(int status);
  std::string text(const Gauges& gauges);

private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace weir::serve
