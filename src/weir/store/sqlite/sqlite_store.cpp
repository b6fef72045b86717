#include "weir/store/sqlite/sqlite_store.hpp"

#include "weir/store/errors.hpp"
#include "weir/store/packing.hpp"
#include "weir/store/sqlite/eviction.hpp"
#include "weir/store/sqlite/file.hpp"
#include "weir/store/sqlite/folder.hpp"
#include "weir/store/sqlite/schema.hpp"

namespace weir::store {
namespace {

using sqlite::Database;
using sqlite::Rows;

void write_parts(Database& database, std::int64_t original, std::string_view frame) {
  constexpr std::size_t part_size = std::size_t{1} << 20U;
  for (std::size_t part = 0; part * part_size < frame.size(); ++part) {
    database.run("INSERT INTO parts VALUES ((? << 16) + ?, ?)", original, part,
                 frame.substr(part * part_size, part_size));
  }
}

std::string read_parts(Database& database, std::int64_t original) {
  std::string frame;
  Rows parts = database.query(
      "SELECT bytes FROM parts WHERE number BETWEEN ?1 << 16 AND (?1 << 16) + 65535 ORDER BY number",
      original);
  while (parts.next()) {
    frame += parts.bytes(0);
  }
  return frame;
}

std::optional<std::string> first_value(Rows rows) {
  return rows.next() ? std::optional<std::string>(rows.bytes(0)) : std::nullopt;
}

// Values are packed and unpacked outside transactions, so that nobody waits for that.
class SqliteStore final : public ManagedStore {
public:
  SqliteStore(const std::string& folder, Retention retention)
      : retention_(std::move(retention)),
        file_(sqlite::store_format, folder,
              [this](const std::stop_token& stop) { std::ignore = tidy_until(stop); }) {}

  Result<> put(const Key& key, const Label& label, std::string_view bytes) override {
    const auto packed = pack_original(key, label, bytes, retention_);
    if (!packed) {
      return fail(packed.error());
    }
    bool taken = false;
    const auto written = file_.write([&](Database& database) {
      taken = find(database, key) != 0;
      if (taken) {
        return;
      }
      sqlite::make_room(database, retention_, packed->cost);
      database.run("DELETE FROM originals WHERE caller = ? AND id = ?", key.caller, key.id);
      database.run("INSERT INTO originals VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", key.caller, key.id, now(),
                   expiry(), bytes.size(), packed->cost, label.call, packed->header.frame());
      write_parts(database, database.last_inserted(), packed->bytes.frame());
    });
    return written && taken ? id_taken(key) : written;
  }

  Result<Lookup> get(const Key& key) override {
    std::optional<std::string> call;
    std::optional<std::string> header;
    std::string frame;
    const auto read = file_.read([&](Database& database) {
      const auto number = find(database, key);
      header = first_value(database.query("SELECT header FROM originals WHERE number = ?", number));
      frame = read_parts(database, number);
      call =
          first_value(database.query("SELECT call FROM originals WHERE caller = ?1 AND id = ?2 UNION ALL "
                                     "SELECT call FROM expired WHERE caller = ?1 AND id = ?2",
                                     key.caller, key.id));
    });
    if (!read) {
      return fail(read.error());
    }
    if (!call) {
      return Unknown{};
    }
    if (!header) {
      return Expired{std::move(*call)};
    }
    record_use(key);
    return unpack_original(key, std::move(*call), *header, frame);
  }

  Result<bool> touch(const Key& key) override {
    record_use(key);
    return ask([&](Database& database) { return find(database, key) != 0; });
  }

  Result<std::vector<std::string>> recent(const std::string& caller, std::size_t limit) override {
    return ask([&](Database& database) {
      std::vector<std::string> ids;
      Rows rows = database.query(
          "SELECT id FROM originals WHERE caller = ? AND expires > ? ORDER BY used DESC LIMIT ?", caller,
          now(), limit);
      while (rows.next()) {
        ids.emplace_back(rows.bytes(0));
      }
      return ids;
    });
  }

  Result<> put_note(const Key& key, const std::string& name, std::string_view value) override {
    const Packed packed(value);
    std::int64_t number = 0;
    const auto written = file_.write([&](Database& database) {
      number = find(database, key);
      if (number == 0) {
        return;
      }
      const auto replaced = database.number(
          "SELECT length(name) + length(value) FROM notes WHERE original = ? AND name = ?", number, name);
      database.run("REPLACE INTO notes VALUES (?, ?, ?)", number, name, packed.frame());
      database.run("UPDATE originals SET cost = cost + ? - ? WHERE number = ?",
                   name.size() + packed.frame().size(), replaced, number);
      use(database, number);
      sqlite::make_room(database, retention_, 0);
      number = find(database, key);
    });
    return written && number == 0 ? not_kept(key) : written;
  }

  Result<std::optional<std::string>> get_note(const Key& key, const std::string& name) override {
    const auto note = [&](Database& database) {
      return first_value(database.query("SELECT value FROM notes WHERE original = ? AND name = ?",
                                        find(database, key), name));
    };
    return ask(note).and_then(unpack_value);
  }

  Result<> put_catalog(const Key& key, std::string_view catalog) override {
    const Packed packed(catalog);
    return file_.write([&](Database& database) {
      database.run("REPLACE INTO catalogs VALUES (?, ?, ?, ?)", key.caller, key.id, now(), packed.frame());
    });
  }

  Result<std::optional<std::string>> get_catalog(const Key& key) override {
    const auto catalog = [&](Database& database) {
      return first_value(
          database.query("SELECT value FROM catalogs WHERE caller = ? AND id = ? AND written > ?", key.caller,
                         key.id, to_stamp(retention_.now() - remember_for)));
    };
    return ask(catalog).and_then(unpack_value);
  }

  Result<std::vector<Entry>> list() override {
    if (is_absent()) {
      return {};
    }
    return ask([&](Database& database) {
      std::vector<Entry> entries;
      Rows rows = database.query(
          "SELECT caller, id, call, size, cost, used FROM originals WHERE expires > ? ORDER BY used DESC",
          now());
      while (rows.next()) {
        entries.push_back({.key = {std::string(rows.bytes(0)), std::string(rows.bytes(1))},
                           .call = std::string(rows.bytes(2)),
                           .bytes = static_cast<std::size_t>(rows.number(3)),
                           .stored_bytes = static_cast<std::size_t>(rows.number(4)),
                           .used = from_stamp(rows.number(5))});
      }
      return entries;
    });
  }

  Result<> remove(const Key& key) override {
    const auto erase = [&](Database& database) {
      database.run("DELETE FROM originals WHERE caller = ? AND id = ?", key.caller, key.id);
      database.run("DELETE FROM expired WHERE caller = ? AND id = ?", key.caller, key.id);
    };
    return file_.write(erase).and_then([&] { return file_.empty_log(); });
  }

  Result<> clear() override { return file_.destroy(); }

  Result<> tidy() override { return tidy_until({}); }

private:
  std::int64_t now() const { return to_stamp(retention_.now()); }
  std::int64_t expiry() const { return to_stamp(retention_.now() + retention_.keep_for); }

  /// Looking after a store does not make one.
  bool is_absent() const { return sqlite::is_absent(file_.path()); }

  /// The number of the original, or 0 if it is gone.
  std::int64_t find(Database& database, const Key& key) const {
    return database.number("SELECT number FROM originals WHERE caller = ? AND id = ? AND expires > ?",
                           key.caller, key.id, now());
  }

  template <class Question>
  Result<std::invoke_result_t<Question, Database&>> ask(Question question) {
    std::invoke_result_t<Question, Database&> answer{};
    return file_.read([&](Database& database) { answer = question(database); }).map([&] {
      return std::move(answer);
    });
  }

  void use(Database& database, std::int64_t number) const {
    database.run("UPDATE originals SET used = ?, expires = ? WHERE number = ?", now(), expiry(), number);
  }

  /// A failure is ignored, so that originals can be read on a full disk.
  void record_use(const Key& key) {
    std::ignore = file_.write([&](Database& database) { use(database, find(database, key)); });
  }

  Result<> tidy_until(const std::stop_token& stop) {
    sqlite::destroy_set_aside(file_.path(), retention_.now() - retention_.keep_for);
    if (is_absent()) {
      return {};
    }
    for (bool more = true; more && !stop.stop_requested();) {
      if (auto swept = file_.write([&](Database& database) { more = sqlite::sweep(database, retention_); });
          !swept) {
        return swept;
      }
      if (more) {
        // Locks are not fair, so without a pause no writer would get its turn.
        std::this_thread::sleep_for(std::chrono::milliseconds(3));
      }
    }

    return file_.empty_log();
  }

  Retention retention_;
  sqlite::File file_;
};

}  // namespace

std::unique_ptr<ManagedStore> open_sqlite(const std::string& folder, Retention retention) {
  return std::make_unique<SqliteStore>(folder, std::move(retention));
}

}  // namespace weir::store
