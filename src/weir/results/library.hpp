// The store as this part uses it, with recently read results and their views kept parsed in memory, so that
// reading a result page by page is linear. Safe from many threads.
#pragma once

#include <cstddef>
#include <future>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/base/workers.hpp"
#include "weir/results/page/listing.hpp"
#include "weir/results/source/source.hpp"
#include "weir/store/store.hpp"

namespace weir::results {

class Library {
public:
  explicit Library(store::Store& store) : store_(store) {}

  store::Store& store() { return store_; }

  /// Committed when it returns.
  Result<> keep(const store::Key& key, const std::shared_ptr<const Source>& source);
  /// The same, but a large original is stored on another thread meanwhile.
  std::future<Result<>> start_keeping(store::Key key, std::shared_ptr<const Source> source);
  /// The error is for the model. An expired result's names the call that made it.
  Result<std::shared_ptr<const Source>> find(const store::Key& key);

  /// Does nothing unless the result itself is in memory.
  void hold_answer(const store::Key& key, const std::string& view, const Answer& answer);
  std::optional<Answer> held_answer(const store::Key& key, const std::string& view);

  /// Notes the caller's latest snapshot, and gives the id of the one before, or nothing. Only this process's
  /// count: the store also has those of other conversations, which the model never saw.
  std::string follow_snapshot(const store::Key& key);

  void release_memory();

private:
  struct Held {
    store::Key key;
    std::shared_ptr<const Source> source;
    /// By view, last used last.
    std::vector<std::pair<std::string, Answer>> answers;

    std::size_t memory() const;
  };

  std::shared_ptr<const Source> held_source(const store::Key& key);
  void hold(const store::Key& key, std::shared_ptr<const Source> source);
  /// These two need the lock. The first moves the entry to the front; the second returns what it took out,
  /// to be freed outside the lock.
  Held* use(const store::Key& key);
  std::list<Held> trim();

  store::Store& store_;
  std::mutex mutex_;
  /// Last used first.
  std::list<Held> held_;
  /// By caller.
  std::map<std::string, std::string> last_snapshots_;
  /// A new thread would start on its busy parent's core; one that is woken gets an idle core.
  Workers keepers_{4};
};

}  // namespace weir::results
