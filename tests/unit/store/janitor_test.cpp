#include "weir/store/janitor.hpp"

#include <atomic>

#include <gtest/gtest.h>

namespace weir::store {
namespace {

using namespace std::chrono_literals;

TEST(Janitor, RepeatsItsChoreAndStopsWithoutWaitingForTheNextRound) {
  std::atomic<int> rounds = 0;
  const auto chore = [&](const std::stop_token&) { ++rounds; };
  {
    const Janitor idle(chore, 24h, 24h);
  }
  EXPECT_EQ(rounds, 0);
  const Janitor busy(chore, 1ms, 1ms);
  for (int tries = 0; rounds < 3 && tries < 30'000; ++tries) {
    std::this_thread::sleep_for(1ms);
  }
  EXPECT_GE(rounds, 3);
}

}  // namespace
}  // namespace weir::store
