#include "weir/store/redis/redis_store.hpp"

#include <cstdlib>

#include "weir/store/errors.hpp"
#include "weir/store/packing.hpp"
#include "weir/store/redis/client.hpp"
#include "weir/store/redis/script.hpp"

namespace weir::store {
namespace {

using redis::Reply;

void ignore_reply(const Reply& /*reply*/) {}

Result<std::optional<std::string>> unpack_reply(const Reply& reply) {
  return unpack_value(reply.empty() ? std::nullopt : std::optional(reply.front()));
}

std::size_t to_number(const std::string& digits) {
  return std::strtoull(digits.c_str(), nullptr, 10);
}

std::string in_microseconds(std::chrono::microseconds duration) {
  return std::to_string(duration.count());
}

class RedisStore final : public ManagedStore {
public:
  RedisStore(std::string_view url, Retention retention)
      : retention_(std::move(retention)), client_(redis::parse_address(url)) {}

  Result<> put(const Key& key, const Label& label, std::string_view bytes) override {
    const auto send = [&](const PackedOriginal& packed) {
      return run("put", key,
                 {label.call, packed.header.frame(), packed.bytes.frame(), std::to_string(bytes.size()),
                  std::to_string(packed.cost)});
    };
    return pack_original(key, label, bytes, retention_).and_then(send).and_then([&](const Reply& reply) {
      return reply.empty() ? id_taken(key) : Result<>();
    });
  }

  Result<Lookup> get(const Key& key) override {
    return run("get", key).and_then([&](const Reply& reply) -> Result<Lookup> {
      if (reply.empty()) {
        return Unknown{};
      }
      return reply.size() < 3 ? Lookup(Expired{reply[0]})
                              : unpack_original(key, reply[0], reply[1], reply[2]);
    });
  }

  Result<bool> touch(const Key& key) override {
    return run("touch", key).map([](const Reply& reply) { return !reply.empty(); });
  }

  Result<std::vector<std::string>> recent(const std::string& caller, std::size_t limit) override {
    // Past the signed range it turns negative, which means all.
    return run("recent", {.caller = caller}, {std::to_string(static_cast<std::int64_t>(limit))});
  }

  Result<> put_note(const Key& key, const std::string& name, std::string_view value) override {
    return run("put_note", key, {name, Packed(value).frame()}).and_then([&](const Reply& reply) {
      return reply.empty() ? not_kept(key) : Result<>();
    });
  }

  Result<std::optional<std::string>> get_note(const Key& key, const std::string& name) override {
    return run("get_note", key, {name}).and_then(unpack_reply);
  }

  Result<> put_catalog(const Key& key, std::string_view catalog) override {
    return run("put_catalog", key, {Packed(catalog).frame()}).map(ignore_reply);
  }

  Result<std::optional<std::string>> get_catalog(const Key& key) override {
    return run("get_catalog", key).and_then(unpack_reply);
  }

  Result<std::vector<Entry>> list() override {
    constexpr std::size_t fields = 6;
    std::vector<Entry> entries;
    for (std::string latest = "+inf";;) {
      const auto page = run("list", {}, {latest});
      if (!page) {
        return fail(page.error());
      }
      if (page->empty()) {
        return entries;
      }
      for (std::size_t at = 0; at + fields <= page->size(); at += fields) {
        const std::string* field = &(*page)[at];
        entries.push_back({.key = {field[0], field[1]},
                           .call = field[2],
                           .bytes = to_number(field[3]),
                           .stored_bytes = to_number(field[4]),
                           .used = from_stamp(static_cast<std::int64_t>(to_number(field[5])))});
      }
      latest = "(" + page->back();
    }
  }

  Result<> remove(const Key& key) override { return run("remove", key).map(ignore_reply); }

  Result<> clear() override {
    return run_to_end("clear").and_then([&] { return clear_catalogs(); });
  }

  Result<> tidy() override { return run_to_end("tidy"); }

private:
  Result<Reply> run(std::string_view operation, const Key& key, const redis::Command& arguments = {}) {
    const std::string now = std::to_string(to_stamp(retention_.now()));
    const std::string keep_for = in_microseconds(retention_.keep_for);
    const std::string remember = in_microseconds(remember_for);
    const std::string max_bytes = std::to_string(retention_.max_bytes);
    const std::string max_expired = std::to_string(retention_.max_expired);
    redis::Command command = {"EVAL",   redis::script, "0",         redis::key_prefix, now,        keep_for,
                              remember, max_bytes,     max_expired, operation,         key.caller, key.id};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return client_.send(command);
  }

  Result<> run_to_end(std::string_view operation) {
    for (;;) {
      if (const auto more = run(operation, {}); !more || more->empty()) {
        return more.map(ignore_reply);
      }
    }
  }

  Result<> clear_catalogs() {
    const std::string pattern = fmt::format("{}catalog:*", redis::key_prefix);
    for (std::string cursor = "0";;) {
      const auto found = client_.send({"SCAN", cursor, "MATCH", pattern, "COUNT", "1000"});
      if (!found || found->empty()) {
        return found.map(ignore_reply);
      }
      cursor = found->front();
      redis::Command unlink(found->begin(), found->end());
      unlink.front() = "UNLINK";
      if (const auto done = unlink.size() > 1 ? client_.send(unlink) : Reply(); !done || cursor == "0") {
        return done.map(ignore_reply);
      }
    }
  }

  Retention retention_;
  redis::Client client_;
};

}  // namespace

std::unique_ptr<ManagedStore> open_redis(std::string_view url, Retention retention) {
  return std::make_unique<RedisStore>(url, std::move(retention));
}

}  // namespace weir::store
