// A store that ends with the process, for tests and for servers that page their own results.
#pragma once

#include <deque>
#include <list>
#include <map>
#include <mutex>
#include <utility>

#include "weir/store/store.hpp"

namespace weir::store {

class MemoryStore : public Store {
public:
  explicit MemoryStore(Retention retention = {}) : retention_(std::move(retention)) {}

  Result<> put(const Key& key, const Label& label, std::string_view bytes) override;
  Result<Lookup> get(const Key& key) override;
  Result<bool> touch(const Key& key) override;
  Result<std::vector<std::string>> recent(const std::string& caller, std::size_t limit) override;
  Result<> put_note(const Key& key, const std::string& name, std::string_view value) override;
  Result<std::optional<std::string>> get_note(const Key& key, const std::string& name) override;
  Result<> put_catalog(const Key& key, std::string_view catalog) override;
  Result<std::optional<std::string>> get_catalog(const Key& key) override;

private:
  using Name = std::pair<std::string, std::string>;

  struct Kept {
    Name name;
    Original original;
    Time used;
    std::map<std::string, std::string> notes;
  };

  /// Locks, and drops what has expired.
  std::unique_lock<std::mutex> begin();
  Kept* use(const Key& key);
  void drop_oldest();

  Retention retention_;
  std::mutex mutex_;
  /// Last used first.
  std::list<Kept> kept_;
  std::map<Name, std::list<Kept>::iterator> index_;
  std::size_t bytes_ = 0;
  std::map<Name, std::string> expired_calls_;
  std::deque<Name> expired_order_;
  std::map<Name, std::string> catalogs_;
};

}  // namespace weir::store
