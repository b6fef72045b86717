#include "weir/stats/ledger.hpp"

#include "weir/json/build.hpp"
#include "weir/results/shaper.hpp"
#include "weir/stats/asked.hpp"
#include "weir/store/sqlite/folder.hpp"

namespace weir::stats {
namespace {

using store::sqlite::Database;
using store::sqlite::Rows;

constexpr std::int64_t most_usage_rows = 50'000;
constexpr std::int64_t most_results = 5000;
constexpr std::int64_t most_asks = 20'000;

constexpr const char* schema = R"(
  PRAGMA journal_mode = WAL;
  BEGIN IMMEDIATE;
  CREATE TABLE usage (
    number INTEGER PRIMARY KEY, day BLOB NOT NULL, server BLOB NOT NULL, tool BLOB NOT NULL, setting BLOB NOT NULL,
    calls INTEGER NOT NULL, indirect_calls INTEGER NOT NULL, reads INTEGER NOT NULL, tokens_in INTEGER NOT NULL,
    tokens_out INTEGER NOT NULL, tokens_read INTEGER NOT NULL, UNIQUE (day, server, tool, setting));
  CREATE TABLE results (
    number INTEGER PRIMARY KEY, hash INTEGER NOT NULL UNIQUE, day BLOB NOT NULL, server BLOB NOT NULL,
    tool BLOB NOT NULL, setting BLOB NOT NULL, is_table INTEGER NOT NULL, columns BLOB NOT NULL, path BLOB NOT NULL);
  CREATE TABLE asks (number INTEGER PRIMARY KEY, result INTEGER NOT NULL, field BLOB NOT NULL, UNIQUE (result, field));
  PRAGMA user_version = 1;
  COMMIT;
)";

// Waiting for the disk would delay weir's exit. A power cut can then damage the file, which is replaced.
constexpr const char* settings = R"(
  PRAGMA synchronous = OFF;
  PRAGMA secure_delete = ON;
  PRAGMA temp_store = MEMORY;
  PRAGMA cache_size = -256;
  PRAGMA wal_autocheckpoint = 200;
  PRAGMA journal_size_limit = 1048576;
)";

constexpr store::sqlite::Format format = {.file_name = "weir-stats.db",
                                          .title = "the statistics file",
                                          .alternative = "delete it",
                                          .version = 1,
                                          .schema = schema,
                                          .settings = settings};

Usage usage_in(const Rows& rows) {
  return {std::string(rows.bytes(0)),
          {std::string(rows.bytes(1)), std::string(rows.bytes(2))},
          std::string(rows.bytes(3))};
}

void add_usage(Database& database, const Usage& usage, const Figures& figures) {
  database.run(
      "INSERT INTO usage VALUES (NULL, ?, ?, ?, ?, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT DO UPDATE SET "
      "calls = calls + ?5, indirect_calls = indirect_calls + ?6, reads = reads + ?7, tokens_in = tokens_in + "
      "?8, "
      "tokens_out = tokens_out + ?9, tokens_read = tokens_read + ?10",
      usage.day, usage.name.server, usage.name.tool, usage.setting, figures.calls, figures.indirect_calls,
      figures.reads, figures.in, figures.out, figures.read);
}

/// The tool that made the result pays; weir does if that is not known.
Usage payer_of(Database& database, const Read& read) {
  Rows rows =
      database.query("SELECT ?, server, tool, setting FROM results WHERE hash = ?", read.day, read.result);
  return rows.next() ? usage_in(rows) : Usage{read.day, {.tool = std::string(results::read_tool_name)}};
}

void add_ask(Database& database, const Ask& ask) {
  std::vector<std::string> fields = ask.fields;
  Rows rows = database.query("SELECT path FROM results WHERE hash = ? AND is_table", ask.result);
  if (!rows.next()) {
    return;
  }
  if (std::string field = field_in_path(ask.path, rows.bytes(0)); is_plain_field(field)) {
    fields.push_back(std::move(field));
  }
  for (const std::string& field : fields) {
    database.run("INSERT OR IGNORE INTO asks VALUES (NULL, ?, ?)", ask.result, field);
  }
}

void forget_oldest(Database& database) {
  const std::string first_day = day_before(kept_days - 1);
  database.run("DELETE FROM usage WHERE day < ?", first_day);
  database.run("DELETE FROM usage WHERE number <= (SELECT max(number) FROM usage) - ?", most_usage_rows);
  database.run("DELETE FROM results WHERE number <= (SELECT max(number) FROM results) - ?", most_results);
  database.run("DELETE FROM asks WHERE number <= (SELECT max(number) FROM asks) - ?", most_asks);
}

std::vector<Table> read_tables(Database& database, const std::string& day) {
  std::vector<Table> tables;
  Rows rows = database.query(
      "SELECT hash, setting, columns FROM results WHERE day >= ? AND is_table AND length(setting) ORDER BY "
      "number",
      day);
  while (rows.next()) {
    Table& table = tables.emplace_back(Table{.setting = std::string(rows.bytes(1))});
    const auto columns = json::Document::parse(std::string(rows.bytes(2))).value_or(json::Document());
    for (const json::Value column : columns.root()) {
      table.columns.push_back(column.string());
    }
    for (Rows asks =
             database.query("SELECT field FROM asks WHERE result = ? ORDER BY number", rows.number(0));
         asks.next();) {
      table.asked.emplace_back(asks.bytes(0));
    }
  }
  return tables;
}

}  // namespace

Ledger::Ledger(const std::string& folder) : file_(format, folder) {}

Result<> Ledger::add(const Batch& batch) {
  return file_.write([&](Database& database) {
    for (const auto& [usage, figures] : batch.usage) {
      add_usage(database, usage, figures);
    }
    for (const Kept& kept : batch.kept) {
      const auto& [day, name, setting] = kept.usage;
      database.run("INSERT OR IGNORE INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", kept.result, day,
                   name.server, name.tool, setting, kept.is_table ? 1 : 0, json::Item(kept.columns).text(),
                   kept.list_path);
    }
    for (const Read& read : batch.reads) {
      add_usage(database, payer_of(database, read), {.reads = 1, .read = read.tokens});
    }
    for (const Ask& ask : batch.asks) {
      add_ask(database, ask);
    }
    forget_oldest(database);
  });
}

Result<History> Ledger::since(const std::string& day) {
  History history;
  if (store::sqlite::is_absent(path())) {
    return history;
  }
  const auto read = file_.read([&](Database& database) {
    history = {.tables = read_tables(database, day)};
    Rows rows = database.query(
        "SELECT day, server, tool, setting, calls, indirect_calls, reads, tokens_in, tokens_out, tokens_read "
        "FROM usage WHERE day >= ?",
        day);
    while (rows.next()) {
      history.usage[usage_in(rows)] = {rows.number(4), rows.number(5), rows.number(6),
                                       rows.number(7), rows.number(8), rows.number(9)};
    }
  });
  return read.map([&] { return std::move(history); });
}

Result<> Ledger::clear() {
  return file_.destroy();
}

}  // namespace weir::stats
