#include "weir/store/sqlite/patience.hpp"

#include <atomic>
#include <chrono>
#include <thread>

namespace weir::store::sqlite {
namespace {

constexpr int quick_tries = 10;
constexpr int most_tries = 5000;
constexpr int most_tries_at_exit = 450;

std::atomic<bool> is_exiting = false;
std::atomic<int> tries_at_exit = 0;

}  // namespace

bool wait_for_lock(int tries) {
  const bool is_quick = tries < quick_tries;
  std::this_thread::sleep_for(std::chrono::microseconds(is_quick ? 100 : 2000));
  return is_quick || (tries < most_tries && (!is_exiting || ++tries_at_exit < most_tries_at_exit));
}

void lose_patience() {
  is_exiting = true;
}

}  // namespace weir::store::sqlite
