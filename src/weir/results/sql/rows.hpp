// A result as rows and fields, read in place: nothing is copied into SQLite.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/results/sql/query.hpp"

namespace weir::results::sql {

struct Cell {
  json::Kind kind = json::Kind::null;
  /// A string's decoded text; compact JSON for any other kind.
  std::string_view text = "null";
};

class Rows {
public:
  using FieldId = std::size_t;

  virtual ~Rows() = default;

  virtual std::size_t size() const = 0;
  virtual std::size_t bytes() const = 0;

  /// What `select *` gives.
  virtual std::vector<FieldId> top() const = 0;
  virtual const std::string& name_of(FieldId field) const = 0;
  /// The fields with this name in any case.
  virtual std::vector<FieldId> find(std::string_view name) const = 0;
  /// Slower, and more lenient. The error names the nearest fields.
  virtual Result<FieldId> resolve(std::string_view name) = 0;

  /// The cell may point into `scratch`.
  virtual Cell cell(std::size_t row, FieldId field, std::string& scratch) = 0;
};

/// The source must outlive its rows.
std::unique_ptr<Rows> rows_of(const RecordSource& source);
std::unique_ptr<Rows> rows_of(const TextSource& source);

}  // namespace weir::results::sql
