#include "weir/results/sql/table.hpp"

#include <sqlite3.h>

#include "weir/base/text.hpp"
#include "weir/results/sql/decimal.hpp"
#include "weir/results/sql/functions.hpp"
#include "weir/results/sql/tokens.hpp"

namespace weir::results::sql {
namespace {

struct Handle : sqlite3_vtab {
  Table* table = nullptr;
};

/// Walks every row, or the entries that an index gave.
struct Cursor : sqlite3_vtab_cursor {
  std::optional<std::span<const Column::Entry>> entries;
  std::size_t at = 0;
  std::size_t end = 0;
  std::string scratch;

  Table& table() const { return *static_cast<Handle*>(pVtab)->table; }
  std::size_t row() const { return entries ? (*entries)[at].row : at; }
};

Cursor& cursor_of(sqlite3_vtab_cursor* cursor) {
  return *static_cast<Cursor*>(cursor);
}

int connect(sqlite3* connection, void* data, int /*count*/, const char* const* /*arguments*/,
            sqlite3_vtab** handle, char** error) {
  auto* table = static_cast<Table*>(data);
  std::string schema = "CREATE TABLE x(";
  for (const Table::Declared& declared : table->declared()) {
    schema += fmt::format("{} {}{},", quoted(declared.name), declared.is_hidden ? "HIDDEN " : "",
                          declared.column->declaration());
  }
  schema += quoted(table->position_column()) + " HIDDEN)";
  const int status = sqlite3_declare_vtab(connection, schema.c_str());
  if (status == SQLITE_OK) {
    *handle = new Handle{{}, table};
  } else {
    *error = sqlite3_mprintf("%s", sqlite3_errmsg(connection));
  }
  return status;
}

/// Whether it is `column = value` with a value from an outer loop. For a constant, one scan beats an index.
bool is_join(sqlite3_index_info* plan, int index, const Table& table) {
  const auto& constraint = plan->aConstraint[index];
  const std::string_view collation = sqlite3_vtab_collation(plan, index);
  sqlite3_value* constant = nullptr;
  return constraint.usable != 0 && constraint.op == SQLITE_INDEX_CONSTRAINT_EQ &&
         constraint.iColumn < std::ssize(table.declared()) && sqlite3_vtab_in(plan, index, -1) == 0 &&
         constraint.iColumn >= 0 &&
         (collation != by_time
              ? is_one_of(collation, {"BINARY", by_number, by_version})
              : table.declared()[constraint.iColumn].column->type() == Column::Type::moment) &&
         sqlite3_vtab_rhs_value(plan, index, &constant) != SQLITE_OK;
}

/// The plan's text lists the columns whose values `start` is given. SQLite still checks each row.
int choose_plan(sqlite3_vtab* handle, sqlite3_index_info* plan) {
  const Table& table = *static_cast<Handle*>(handle)->table;
  std::string columns;
  int count = 0;
  for (int i = 0; i < plan->nConstraint; ++i) {
    if (is_join(plan, i, table)) {
      plan->aConstraintUsage[i].argvIndex = ++count;
      columns += fmt::format("{} ", plan->aConstraint[i].iColumn);
    }
  }
  plan->estimatedRows = count > 0 ? 2 : static_cast<sqlite3_int64>(table.rows().size()) + 3;
  plan->estimatedCost = static_cast<double>(plan->estimatedRows) * 10 - count;
  plan->idxStr = sqlite3_mprintf("%s", columns.c_str());
  plan->needToFreeIdxStr = 1;
  return plan->idxStr != nullptr ? SQLITE_OK : SQLITE_NOMEM;
}

int start(sqlite3_vtab_cursor* base, int /*number*/, const char* plan, int count, sqlite3_value** values) {
  Cursor& cursor = cursor_of(base);
  Table& table = cursor.table();
  cursor.entries.reset();
  cursor.at = 0;
  cursor.end = table.rows().size();
  const auto columns = count > 0 ? split(plan, ' ') : std::vector<std::string_view>();
  for (int i = 0; i < count; ++i) {
    Column& column = *table.declared()[*to_integer(columns[i])].column;
    const auto entries = column.rows_like(datum_of(values[i]), table.allowance());
    if (!entries) {
      return SQLITE_NOMEM;
    }
    if (entries->size() < cursor.end) {
      cursor.entries = entries;
      cursor.end = entries->size();
    }
  }
  return SQLITE_OK;
}

int read_column(sqlite3_vtab_cursor* base, sqlite3_context* context, int index) {
  Cursor& cursor = cursor_of(base);
  const auto& declared = cursor.table().declared();
  if (index == std::ssize(declared)) {
    set_result(context, static_cast<std::int64_t>(cursor.row()));
    return SQLITE_OK;
  }
  const Column& column = *declared[index].column;
  const Cell cell = column.cell(cursor.row(), cursor.scratch);
  set_result(context, column.datum(cell));
  if (cell.kind == json::Kind::array || cell.kind == json::Kind::object) {
    sqlite3_result_subtype(context, json_subtype);
  }
  return SQLITE_OK;
}

// With no xCreate, the module is itself a table.
constexpr sqlite3_module module = {
    .xConnect = connect,
    .xBestIndex = choose_plan,
    .xDisconnect =
        [](sqlite3_vtab* handle) {
          delete static_cast<Handle*>(handle);
          return SQLITE_OK;
        },
    .xOpen =
        [](sqlite3_vtab*, sqlite3_vtab_cursor** cursor) {
          *cursor = new Cursor{};
          return SQLITE_OK;
        },
    .xClose =
        [](sqlite3_vtab_cursor* cursor) {
          delete &cursor_of(cursor);
          return SQLITE_OK;
        },
    .xFilter = start,
    .xNext =
        [](sqlite3_vtab_cursor* cursor) {
          ++cursor_of(cursor).at;
          return SQLITE_OK;
        },
    .xEof = [](sqlite3_vtab_cursor* cursor) { return cursor_of(cursor).at >= cursor_of(cursor).end ? 1 : 0; },
    .xColumn = read_column,
    .xRowid =
        [](sqlite3_vtab_cursor* cursor, sqlite3_int64* id) {
          *id = static_cast<sqlite3_int64>(cursor_of(cursor).row()) + 1;
          return SQLITE_OK;
        },
};

}  // namespace

Table::Table(std::string name, const Source& source, Allowance& allowance)
    : name_(std::move(name)),
      rows_(std::visit([](const auto& either) { return rows_of(either); }, source)),
      allowance_(allowance) {
  allowance.add_source(rows_->bytes());
}

Column& Table::declare(const std::string& name, Rows::FieldId field, bool is_hidden) {
  const auto [found, is_new] = by_lower_name_.try_emplace(to_lower(name));
  if (is_new) {
    found->second = &columns_.try_emplace(field, *rows_, field).first->second;
    declared_.push_back({.name = name, .column = found->second, .is_hidden = is_hidden});
  }
  return *found->second;
}

void Table::undeclare_all() {
  declared_.clear();
  by_lower_name_.clear();
}

Column* Table::column(std::string_view name) const {
  const auto found = by_lower_name_.find(to_lower(name));
  return found == by_lower_name_.end() ? nullptr : found->second;
}

void Table::attach(sqlite3* connection) {
  sqlite3_create_module(connection, name_.c_str(), &module, this);
}

}  // namespace weir::results::sql
