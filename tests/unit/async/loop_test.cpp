#include "weir/async/loop.hpp"

#include <stdexcept>
#include <thread>

#include <gtest/gtest.h>

namespace weir::async {
namespace {

Task<int> wait_for(Promise<int> promise) {
  co_return co_await promise;
}

Task<> hold(Promise<int> promise, std::shared_ptr<int> resource) {
  *resource = co_await promise;
}

TEST(Loop, TheFirstValueOfAPromiseWins) {
  Loop loop;
  const Promise<int> promise;
  Timer cancelled = loop.after(Duration(0), [&] { promise.set(0); });
  cancelled = {};
  const Timer timer = loop.after(Duration(1), [&] {
    promise.set(1);
    promise.set(2);
  });
  EXPECT_EQ(loop.run(wait_for(promise)), 1);
}

TEST(Loop, OffloadedWorkRunsElsewhereAndItsExceptionComesBack) {
  Loop loop;
  EXPECT_NE(loop.run(loop.offload([] { return std::this_thread::get_id(); })), std::this_thread::get_id());
  EXPECT_THROW(loop.run(loop.offload([] { throw std::range_error("no"); })), std::range_error);
}

TEST(Loop, TimersRunInTheOrderOfTheirTimes) {
  Loop loop;
  std::string order;
  const Timer distant = loop.after(std::chrono::hours(1), [&] { order += '!'; });
  Timer third;
  const Promise<int> done;
  const Timer first = loop.after(Duration(0), [&] {
    order += '1';
    third = loop.after(Duration(3), [&] { done.set(0); });
  });
  const Timer second = loop.after(Duration(2), [&] { order += '2'; });
  loop.run(wait_for(done));
  EXPECT_EQ(order, "12");
}

TEST(Loop, UnfinishedTasksAreDestroyedAtTheEnd) {
  Loop loop;
  const Promise<int> never;
  const auto resource = std::make_shared<int>(0);
  loop.spawn(hold(never, resource));
  loop.run(loop.sleep(Duration(0)));
  never.set(1);
  EXPECT_EQ(resource.use_count(), 1);
  EXPECT_EQ(*resource, 0);
}

}  // namespace
}  // namespace weir::async
