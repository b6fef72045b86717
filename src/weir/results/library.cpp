#include "weir/results/library.hpp"

#include <algorithm>
#include <unordered_set>

namespace weir::results {
namespace {

/// Beyond this, only the last large result is held.
constexpr std::size_t most_memory = std::size_t{8} << 20U;
constexpr std::size_t most_results = 64;
/// But the callers of a shared gateway would push out each other's, so within this each keeps its last.
constexpr std::size_t most_memory_for_callers = std::size_t{256} << 20U;
constexpr std::size_t most_answers = 3;
/// Most results are never read again, and one below this size is parsed again in a few milliseconds.
constexpr std::size_t worth_holding_unread = std::size_t{1} << 20U;
constexpr std::size_t worth_a_thread = std::size_t{64} << 10U;

}  // namespace

Result<> Library::keep(const store::Key& key, const std::shared_ptr<const Source>& source) {
  return store_.put(key, source->origin.label(), source->bytes.view).map([&] {
    if (source->bytes.view.size() >= worth_holding_unread) {
      hold(key, source);
    }
  });
}

std::future<Result<>> Library::start_keeping(store::Key key, std::shared_ptr<const Source> source) {
  const bool is_large = source->bytes.view.size() > worth_a_thread;
  const auto task = std::make_shared<std::packaged_task<Result<>()>>(
      [this, key = std::move(key), source = std::move(source)] { return keep(key, source); });
  auto kept = task->get_future();
  if (is_large) {
    keepers_.run({.work = [task] { (*task)(); }});
  } else {
    (*task)();
  }
  return kept;
}

Result<std::shared_ptr<const Source>> Library::find(const store::Key& key) {
  // What was deleted from the store is gone, but a store that is down takes nothing away.
  if (auto source = held_source(key); source && store_.touch(key).value_or(true)) {
    return source;
  }
  auto found = store_.get(key);
  if (!found) {
    return fail("cannot read result {}: {}", key.id, found.error().message);
  }
  if (const auto* expired = std::get_if<store::Expired>(&*found)) {
    return fail("result {} has expired. It came from the call {}", key.id, expired->call);
  }
  auto* original = std::get_if<store::Original>(&*found);
  if (original == nullptr) {
    return fail("there is no result {}; copy its id from the first line of a page", key.id);
  }
  auto source = Source::from(std::move(*original));
  if (!source) {
    return fail("cannot read result {}: {}", key.id, source.error().message);
  }
  auto shared = std::make_shared<const Source>(*std::move(source));
  hold(key, shared);
  return shared;
}

void Library::hold_answer(const store::Key& key, const std::string& view, const Answer& answer) {
  std::list<Held> dropped;
  const std::lock_guard lock(mutex_);
  if (Held* held = use(key)) {
    std::erase_if(held->answers, [&](const auto& other) { return other.first == view; });
    if (held->answers.size() == most_answers) {
      held->answers.erase(held->answers.begin());
    }
    held->answers.emplace_back(view, answer);
    dropped = trim();
  }
}

std::optional<Answer> Library::held_answer(const store::Key& key, const std::string& view) {
  const std::lock_guard lock(mutex_);
  if (const Held* held = use(key)) {
    for (const auto& [name, answer] : held->answers) {
      if (name == view) {
        return answer;
      }
    }
  }
  return std::nullopt;
}

std::string Library::follow_snapshot(const store::Key& key) {
  constexpr std::size_t most_callers = 10'000;
  const std::lock_guard lock(mutex_);
  if (last_snapshots_.size() > most_callers) {
    last_snapshots_.clear();
  }
  return std::exchange(last_snapshots_[key.caller], key.id);
}

void Library::release_memory() {
  std::list<Held> dropped;
  const std::lock_guard lock(mutex_);
  dropped.swap(held_);
}

std::size_t Library::Held::memory() const {
  // Parsed, a result takes about twice its bytes.
  std::size_t bytes = 2 * source->bytes.view.size();
  for (const auto& [view, answer] : answers) {
    bytes += answer.listing->memory();
  }
  return bytes;
}

std::shared_ptr<const Source> Library::held_source(const store::Key& key) {
  const std::lock_guard lock(mutex_);
  const Held* held = use(key);
  return held != nullptr ? held->source : nullptr;
}

void Library::hold(const store::Key& key, std::shared_ptr<const Source> source) {
  std::list<Held> dropped;
  const std::lock_guard lock(mutex_);
  if (use(key) == nullptr) {
    held_.push_front({.key = key, .source = std::move(source)});
    dropped = trim();
  }
}

Library::Held* Library::use(const store::Key& key) {
  const auto found = std::ranges::find_if(
      held_, [&](const Held& held) { return held.key.id == key.id && held.key.caller == key.caller; });
  if (found == held_.end()) {
    return nullptr;
  }
  held_.splice(held_.begin(), held_, found);
  return &held_.front();
}

std::list<Library::Held> Library::trim() {
  std::list<Held> dropped;
  std::size_t memory = 0;
  std::size_t results = 0;
  bool has_large = false;
  std::size_t memory_for_callers = 0;
  std::unordered_set<std::string_view> callers;
  for (auto next = held_.begin(); next != held_.end();) {
    const auto held = next++;
    const std::size_t bytes = held->memory();
    const bool is_callers_last = callers.insert(held->key.caller).second;
    if (bytes > most_memory && !has_large) {
      has_large = true;
    } else if (memory + bytes <= most_memory && results < most_results) {
      memory += bytes;
      ++results;
    } else if (is_callers_last && memory_for_callers + bytes <= most_memory_for_callers) {
      memory_for_callers += bytes;
    } else {
      dropped.splice(dropped.end(), held_, held);
    }
  }
  return dropped;
}

}  // namespace weir::results
