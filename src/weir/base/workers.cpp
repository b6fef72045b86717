#include "weir/base/workers.hpp"

#include <utility>

namespace weir {

Workers::~Workers() {
  const std::lock_guard lock(mutex_);
  is_closing_ = true;
  for (Bed& bed : beds_) {
    bed.alarm.notify_one();
  }
}

void Workers::run(Errand errand) {
  std::unique_lock lock(mutex_);
  errands_.push_back(std::move(errand));
  if (!resting_.empty()) {
    Bed& bed = *resting_.back();
    resting_.pop_back();
    bed.is_woken = true;
    lock.unlock();
    bed.alarm.notify_one();
  } else if (threads_.size() < most_) {
    threads_.emplace_back([this, &bed = beds_.emplace_back()] { serve(bed); });
  }
}

void Workers::serve(Bed& bed) {
  std::function<void()> report;
  while (true) {
    std::unique_lock lock(mutex_);
    Errand errand;
    if (!errands_.empty()) {
      errand = std::move(errands_.front());
      errands_.pop_front();
    } else if (!is_closing_) {
      bed.is_woken = false;
      resting_.push_back(&bed);
    } else if (!report) {
      return;
    }
    lock.unlock();
    if (report) {
      report();
    }
    report = std::move(errand.report);
    if (errand.work) {
      errand.work();
    } else {
      lock.lock();
      bed.alarm.wait(lock, [&] { return bed.is_woken || is_closing_; });
    }
  }
}

}  // namespace weir
