// What can happen to a server: logins, restarts, hangs and a lack of memory.
#include <csignal>

#include "unit/store/support.hpp"
#include "weir/base/text.hpp"
#include "weir/store/open.hpp"
#include "weir/store/redis/client.hpp"

namespace weir::store {
namespace {

const Key key{"ada", "r1"};

redis::Reply send(const RedisServer& server, const redis::Command& command) {
  return redis::Client(redis::parse_address(server.url())).send(command).value();
}

TEST(RedisAddress, ReadsEveryPart) {
  const auto address = redis::parse_address("redis://ada:p%40ss:w@[::1]:7000/3").value();
  EXPECT_EQ(address.host, "::1");
  EXPECT_EQ(address.user, "ada");
  EXPECT_EQ(address.password, "p@ss:w");
  EXPECT_EQ(address.name, "redis://[::1]:7000/3");
  EXPECT_EQ(redis::parse_address("redis://secret@cache").value().password, "secret");
  EXPECT_EQ(describe("valkey://:secret@cache/").value(), "valkey://cache:6379/0");
  EXPECT_EQ(describe("/var/a:b").value(), "/var/a:b");
}

TEST(RedisAddress, RefusesABadOneWithoutRepeatingIt) {
  for (const char* url :
       {"redis://ada:zinc/41@cache", "redis://zinc:41/x@cache", "redis://zinc:41#@cache",
        "redis://zinc:41?@cache", "redis:/:zinc@cache", "redis://:zinc@", "redis://:zinc@cache:99999",
        "rediss://:zinc@cache", "postgres://:zinc@cache", "zinc:6379"}) {
    const auto described = describe(url);
    ASSERT_FALSE(described) << url;
    EXPECT_FALSE(contains(described.error().message, "zinc")) << url;
    EXPECT_TRUE(failed_with(open(url)->get(key), described.error().message));
  }
}

TEST(RedisStore, LogsInAndKeepsToItsDatabase) {
  const RedisServer server({"--requirepass", "main", "--user", "ada", "on", ">p@ss", "~weir:*", "+@read",
                            "+@write", "+@scripting", "+select"});
  ASSERT_TRUE(succeeded(open(server.url("ada:p%40ss@", "/3"))->put(key, {}, "bytes")));
  EXPECT_EQ(look_up(*open(server.url(":main@", "/3")), key), "bytes");
  EXPECT_EQ(look_up(*open(server.url(":main@")), key), "unknown");
  EXPECT_TRUE(failed_with(open(server.url(":main@", "/99"))->get(key), "out of range"));
  EXPECT_FALSE(open(server.url())->get(key));
  EXPECT_TRUE(succeeded(open(server.url("ada:p%40ss@", "/3"))->clear()));
}

TEST(RedisStore, NeverRepeatsAPasswordEvenIfTheServerDoes) {
  const RedisServer server({"--rename-command", "AUTH", ""});
  EXPECT_EQ(look_up(*open(server.url("ada:zinc@")), key),
            "error: cannot use the store " + server.url("", "/0") + ": it refused the user name or password");
}

TEST(RedisStore, FailsWhileTheServerIsDownAndThenReconnects) {
  RedisServer server;
  const auto store = open(server.url());
  ASSERT_TRUE(succeeded(store->put(key, {}, "bytes")));
  server.stop();
  server.start();
  EXPECT_TRUE(succeeded(store->put(key, {}, "bytes")));
  server.stop();
  EXPECT_TRUE(failed_with(store->put(key, {}, "bytes"), "Connection refused"));
  server.start();
  EXPECT_TRUE(succeeded(store->put(key, {}, "bytes")));
}

TEST(RedisStore, GivesUpOnAHungServerAndDoesNotAskAgainAtOnce) {
  const RedisServer server;
  const auto store = open(server.url());
  ASSERT_TRUE(succeeded(store->put(key, {}, "bytes")));
  server.signal(SIGSTOP);
  EXPECT_TRUE(failed_with(store->get(key), "silent for 3 seconds"));
  server.signal(SIGCONT);
  EXPECT_TRUE(failed_with(store->get(key), "silent for 3 seconds"));
}

TEST(RedisStore, StaysReadableWhenTheServerIsFull) {
  const RedisServer server;
  const auto store = open(server.url());
  ASSERT_TRUE(succeeded(store->put(key, {}, "bytes")));
  send(server, {"CONFIG", "SET", "maxmemory", "1"});
  EXPECT_TRUE(failed_with(store->put({"ada", "r2"}, {}, "more"), "OOM"));
  EXPECT_EQ(look_up(*store, key), "bytes");
  EXPECT_EQ(look_up(*store, {"ada", "r2"}), "unknown");
  EXPECT_TRUE(succeeded(store->clear()));
}

TEST(RedisStore, GivesEveryKeyAnExpiryAndClearsOnlyItsOwn) {
  const RedisServer server;
  send(server, {"SET", "theirs", "1"});
  const auto store = open(server.url(), {.max_bytes = 1500});
  ASSERT_TRUE(succeeded(store->put({"ada", "evicted"}, {}, noise(1000, 1))));
  ASSERT_TRUE(succeeded(store->put(key, {}, noise(1000, 1))));
  ASSERT_TRUE(succeeded(store->put_catalog(key, "tools")));
  const auto keys = send(server, {"KEYS", "weir:1:*"});
  EXPECT_EQ(keys.size(), 8U);
  for (const std::string& name : keys) {
    const int hours = std::stoi(send(server, {"TTL", name}).at(0)) / 3600;
    EXPECT_GE(hours, 23) << name;
    EXPECT_LE(hours, contains(name, "original") ? 24 : 31 * 24) << name;
  }
  ASSERT_TRUE(succeeded(store->clear()));
  EXPECT_EQ(send(server, {"KEYS", "*"}), redis::Reply{"theirs"});
}

TEST(RedisStore, NamesTheCallOfAnOriginalThatTheServerDroppedOrDamaged) {
  const RedisServer server;
  const auto store = open(server.url());
  ASSERT_TRUE(succeeded(store->put(key, {.call = "list_issues"}, "bytes")));
  send(server, {"HSET", "weir:1:original:3:adar1", "bytes", "other"});
  EXPECT_TRUE(failed_with(store->get(key), "damaged; it came from list_issues"));
  send(server, {"DEL", "weir:1:original:3:adar1"});
  EXPECT_EQ(look_up(*store, key), "expired: list_issues");
}

}  // namespace
}  // namespace weir::store
