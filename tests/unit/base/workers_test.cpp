#include "weir/base/workers.hpp"

#include <atomic>
#include <latch>

#include <gtest/gtest.h>

namespace weir {
namespace {

TEST(Workers, RunErrandsAtOnceAndFinishThemAll) {
  std::atomic<int> reports = 0;
  std::latch all_running(3);
  {
    Workers workers(3);
    for (int i = 0; i < 1000; ++i) {
      workers.run({[&, i] { i < 3 ? all_running.arrive_and_wait() : void(); }, [&] { ++reports; }});
    }
  }
  EXPECT_EQ(reports, 1000);
}

}  // namespace
}  // namespace weir
