// The file of statistics. Any number of processes can share it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/stats/batch.hpp"
#include "weir/store/sqlite/file.hpp"

namespace weir::stats {

constexpr int kept_days = 400;

/// One result that was shown as a table.
struct Table {
  std::string setting;
  /// Empty if the model chose them.
  std::vector<std::string> columns;
  std::vector<std::string> asked;
};

struct History {
  std::map<Usage, Figures> usage;
  /// Oldest first.
  std::vector<Table> tables;
};

class Ledger {
public:
  /// Touches nothing until it is used.
  explicit Ledger(const std::string& folder);

  Result<> add(const Batch& batch);
  /// These two create no file.
  Result<History> since(const std::string& day);
  Result<> clear();

  const std::string& path() const { return file_.path(); }

private:
  store::sqlite::File file_;
};

}  // namespace weir::stats
