#include "weir/store/memory_store.hpp"

#include "weir/store/errors.hpp"

namespace weir::store {
namespace {

template <class Map>
std::optional<std::string> find_value(const Map& map, const typename Map::key_type& key) {
  const auto found = map.find(key);
  return found == map.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

Result<> MemoryStore::put(const Key& key, const Label& label, std::string_view bytes) {
  const auto lock = begin();
  const Name name{key.caller, key.id};
  if (index_.contains(name)) {
    return id_taken(key);
  }
  if (bytes.size() > retention_.max_bytes) {
    return too_large(bytes.size(), retention_);
  }
  while (bytes_ + bytes.size() > retention_.max_bytes) {
    drop_oldest();
  }
  kept_.push_front({.name = name, .original = {label, std::string(bytes)}, .used = retention_.now()});
  index_[name] = kept_.begin();
  bytes_ += bytes.size();
  return {};
}

Result<Lookup> MemoryStore::get(const Key& key) {
  const auto lock = begin();
  if (const Kept* kept = use(key)) {
    Original copy{.label = kept->original.label};
    copy.bytes.reserve(kept->original.bytes.size() + spare_capacity);
    copy.bytes.append(kept->original.bytes);
    return copy;
  }
  if (auto call = find_value(expired_calls_, {key.caller, key.id})) {
    return Expired{std::move(*call)};
  }
  return Unknown{};
}

Result<bool> MemoryStore::touch(const Key& key) {
  const auto lock = begin();
  return use(key) != nullptr;
}

Result<std::vector<std::string>> MemoryStore::recent(const std::string& caller, std::size_t limit) {
  const auto lock = begin();
  std::vector<std::string> ids;
  for (auto kept = kept_.begin(); kept != kept_.end() && ids.size() < limit; ++kept) {
    if (kept->name.first == caller) {
      ids.push_back(kept->name.second);
    }
  }
  return ids;
}

Result<> MemoryStore::put_note(const Key& key, const std::string& name, std::string_view value) {
  const auto lock = begin();
  Kept* kept = use(key);
  if (kept == nullptr) {
    return not_kept(key);
  }
  kept->notes[name] = value;
  return {};
}

Result<std::optional<std::string>> MemoryStore::get_note(const Key& key, const std::string& name) {
  const auto lock = begin();
  const auto found = index_.find({key.caller, key.id});
  return found == index_.end() ? std::nullopt : find_value(found->second->notes, name);
}

Result<> MemoryStore::put_catalog(const Key& key, std::string_view catalog) {
  const auto lock = begin();
  catalogs_[{key.caller, key.id}] = catalog;
  return {};
}

Result<std::optional<std::string>> MemoryStore::get_catalog(const Key& key) {
  const auto lock = begin();
  return find_value(catalogs_, {key.caller, key.id});
}

std::unique_lock<std::mutex> MemoryStore::begin() {
  std::unique_lock lock(mutex_);
  const Time cutoff = retention_.now() - retention_.keep_for;
  while (!kept_.empty() && kept_.back().used <= cutoff) {
    drop_oldest();
  }
  return lock;
}

MemoryStore::Kept* MemoryStore::use(const Key& key) {
  const auto found = index_.find({key.caller, key.id});
  if (found == index_.end()) {
    return nullptr;
  }
  kept_.splice(kept_.begin(), kept_, found->second);
  kept_.front().used = retention_.now();
  return &kept_.front();
}

void MemoryStore::drop_oldest() {
  const Kept& oldest = kept_.back();
  if (expired_calls_.insert_or_assign(oldest.name, oldest.original.label.call).second) {
    expired_order_.push_back(oldest.name);
  }
  if (expired_order_.size() > retention_.max_expired) {
    expired_calls_.erase(expired_order_.front());
    expired_order_.pop_front();
  }
  bytes_ -= oldest.original.bytes.size();
  index_.erase(oldest.name);
  kept_.pop_back();
}

}  // namespace weir::store
