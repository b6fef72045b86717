// What every store promises.
#include <thread>

#include "unit/store/support.hpp"
#include "weir/store/memory_store.hpp"
#include "weir/store/open.hpp"

namespace weir::store {
namespace {

using namespace std::chrono_literals;
using Ids = std::vector<std::string>;

class AnyStore : public testing::TestWithParam<std::string> {
protected:
  void SetUp() override {
    if (GetParam() == "redis") {
      redis.emplace();
    }
    reopen({});
  }

  void reopen(const Retention& retention) {
    if (GetParam() == "memory") {
      store = std::make_unique<MemoryStore>(clock.drive(retention));
    } else {
      store = open(redis ? redis->url() : folder.path(), clock.drive(retention));
    }
  }

  void put(const std::string& id, std::string_view bytes = "bytes", const std::string& caller = "ada") const {
    ASSERT_TRUE(succeeded(store->put({caller, id}, {.call = "call " + id}, bytes)));
  }

  std::string get(const std::string& id) const { return look_up(*store, {"ada", id}); }

  TestClock clock;
  ScratchFolder folder;
  std::optional<RedisServer> redis;
  std::unique_ptr<Store> store;
};

class LastingStore : public AnyStore {
protected:
  ManagedStore& managed() const { return dynamic_cast<ManagedStore&>(*store); }
};

const auto parameter_name = [](const auto& test) { return test.param; };
INSTANTIATE_TEST_SUITE_P(, AnyStore, testing::Values("memory", "sqlite", "redis"), parameter_name);
INSTANTIATE_TEST_SUITE_P(, LastingStore, testing::Values("sqlite", "redis"), parameter_name);

TEST_P(AnyStore, ReturnsExactBytesAndLabelWithRoomToParse) {
  const Label label{.call = std::string("a\0 'b' %s", 9), .header = noise(300, 1)};
  for (const std::size_t size : {0, 1, 4096, 1 << 20, (3 << 20) + 17}) {
    const Key key{std::string("\0\xff:", 3), std::to_string(size)};
    const std::string bytes = noise(size, 2);
    ASSERT_TRUE(succeeded(store->put(key, label, bytes)));
    const auto found = store->get(key);
    const auto& original = std::get<Original>(found.value());
    EXPECT_TRUE(original.bytes == bytes) << size;
    EXPECT_GE(original.bytes.capacity(), size + spare_capacity);
    EXPECT_EQ(original.label.call, label.call);
    EXPECT_EQ(original.label.header, label.header);
  }
}

TEST_P(AnyStore, NeverReplacesAnOriginal) {
  put("r1", "first");
  EXPECT_TRUE(failed_with(store->put({"ada", "r1"}, {}, "second"), "already taken"));
  EXPECT_EQ(get("r1"), "first");
}

TEST_P(AnyStore, ShowsOtherCallersNothing) {
  put("r1");
  ASSERT_TRUE(succeeded(store->put_note({"ada", "r1"}, "q", "mine")));
  ASSERT_TRUE(succeeded(store->put_catalog({"ada", "r1"}, "mine")));
  for (const Key& other : {Key{"lin", "r1"}, Key{"adar", "1"}, Key{"", "adar1"}, Key{"ADA", "r1"}}) {
    EXPECT_EQ(look_up(*store, other), "unknown");
    EXPECT_FALSE(store->touch(other).value());
    EXPECT_EQ(store->recent(other.caller, 5).value(), Ids{});
    EXPECT_EQ(store->get_note(other, "q").value(), std::nullopt);
    EXPECT_TRUE(failed_with(store->put_note(other, "q", "theirs"), "no longer kept"));
    EXPECT_EQ(store->get_catalog(other).value(), std::nullopt);
  }
  put("r1", "theirs", "lin");
  EXPECT_EQ(get("r1"), "bytes");
  clock.advance(25h);
  EXPECT_EQ(look_up(*store, {"bob", "r1"}), "unknown");
}

TEST_P(AnyStore, ExpiresAfterTheLastUseAndNamesTheCall) {
  for (const char* id : {"read", "touched", "noted", "idle"}) {
    put(id);
  }
  clock.advance(23h);
  EXPECT_EQ(get("read"), "bytes");
  EXPECT_TRUE(store->touch({"ada", "touched"}).value());
  ASSERT_TRUE(succeeded(store->put_note({"ada", "noted"}, "q", "v")));
  clock.advance(2h);
  EXPECT_FALSE(store->touch({"ada", "idle"}).value());
  EXPECT_EQ(get("idle"), "expired: call idle");
  EXPECT_EQ(store->recent("ada", 9).value(), (Ids{"noted", "touched", "read"}));
  put("new");
  EXPECT_EQ(get("idle"), "expired: call idle");
  EXPECT_EQ(get("never"), "unknown");
}

TEST_P(AnyStore, TakesAnExpiredIdAgain) {
  put("r1", "old");
  ASSERT_TRUE(succeeded(store->put_note({"ada", "r1"}, "q", "old")));
  clock.advance(25h);
  put("r1", "new");
  EXPECT_EQ(get("r1"), "new");
  EXPECT_EQ(store->get_note({"ada", "r1"}, "q").value(), std::nullopt);
}

TEST_P(AnyStore, EvictsTheLeastRecentlyUsedAtTheCap) {
  reopen({.max_bytes = 35'000});
  const std::string bytes = noise(10'000, 1);
  for (const char* id : {"a", "b", "c"}) {
    put(id, bytes);
  }
  EXPECT_TRUE(store->touch({"ada", "a"}).value());
  put("d", bytes);
  EXPECT_EQ(store->recent("ada", 9).value(), (Ids{"d", "a", "c"}));
  EXPECT_EQ(store->recent("ada", 2).value(), (Ids{"d", "a"}));
  EXPECT_EQ(get("b"), "expired: call b");
  put("e", noise(30'000, 2));
  EXPECT_EQ(store->recent("ada", 9).value(), Ids{"e"});
}

TEST_P(AnyStore, RefusesWhatCanNeverFitWithoutEvicting) {
  reopen({.max_bytes = 5000});
  put("small");
  EXPECT_TRUE(failed_with(store->put({"ada", "big"}, {}, noise(6000, 1)), "at most 5000"));
  EXPECT_EQ(get("small"), "bytes");
  EXPECT_EQ(get("big"), "unknown");
}

TEST_P(AnyStore, RemembersOnlyTheLatestExpiredCalls) {
  reopen({.max_bytes = 1500, .max_expired = 2});
  for (const char* id : {"a", "b", "c", "d"}) {
    put(id, noise(1000, 1));
  }
  EXPECT_EQ(get("a"), "unknown");
  EXPECT_EQ(get("b"), "expired: call b");
  EXPECT_EQ(get("c"), "expired: call c");
}

TEST_P(AnyStore, KeepsNotesAsLongAsTheirOriginal) {
  const Key key{"ada", "r1"};
  put("r1");
  for (const char* value : {"first", "", "third"}) {
    ASSERT_TRUE(succeeded(store->put_note(key, "bytes", value)));
    EXPECT_EQ(store->get_note(key, "bytes").value(), value);
  }
  EXPECT_EQ(store->get_note(key, "header").value(), std::nullopt);
  EXPECT_EQ(get("r1"), "bytes");
  clock.advance(25h);
  EXPECT_EQ(store->get_note(key, "bytes").value(), std::nullopt);
  EXPECT_TRUE(failed_with(store->put_note(key, "bytes", "late"), "no longer kept"));
}

TEST_P(AnyStore, KeepsTheLatestCatalogLongerThanResults) {
  ASSERT_TRUE(succeeded(store->put_catalog({"ada", "s"}, "old")));
  ASSERT_TRUE(succeeded(store->put_catalog({"ada", "s"}, "new")));
  clock.advance(72h);
  EXPECT_EQ(store->get_catalog({"ada", "s"}).value(), "new");
  EXPECT_EQ(get("s"), "unknown");
}

TEST_P(AnyStore, ServesManyThreads) {
  const auto work = [this](unsigned thread) {
    for (unsigned round = 0; round < 25; ++round) {
      const std::string id = fmt::format("{}.{}", thread, round);
      put(id, noise(5000, thread * 100 + round));
      EXPECT_TRUE(get(id) == noise(5000, thread * 100 + round));
    }
  };
  std::vector<std::jthread> threads(6);
  for (unsigned thread = 0; thread < threads.size(); ++thread) {
    threads[thread] = std::jthread(work, thread);
  }
  threads.clear();
  EXPECT_EQ(store->recent("ada", SIZE_MAX).value().size(), 150U);
}

TEST_P(LastingStore, SurvivesARestart) {
  put("r1");
  ASSERT_TRUE(succeeded(store->put_note({"ada", "r1"}, "q", "note")));
  reopen({});
  put("r2", "other");
  EXPECT_EQ(get("r1"), "bytes");
  EXPECT_EQ(store->get_note({"ada", "r1"}, "q").value(), "note");
}

TEST_P(LastingStore, ListsEveryCallersOriginals) {
  put("old");
  clock.advance(25h);
  put("a", std::string(100'000, 'x'));
  put("b", "", "lin");
  const auto entries = managed().list().value();
  ASSERT_EQ(entries.size(), 2U);
  EXPECT_EQ(entries[0].key.caller, "lin");
  EXPECT_EQ(entries[1].key.id, "a");
  EXPECT_EQ(entries[1].call, "call a");
  EXPECT_EQ(entries[1].bytes, 100'000U);
  EXPECT_LT(entries[1].stored_bytes, 1000U);
  EXPECT_LT(std::chrono::abs(clock.drive({}).now() - entries[1].used), 1s);
}

TEST_P(LastingStore, ListsAndClearsThousands) {
  for (int id = 0; id < 1100; ++id) {
    put(std::to_string(id));
  }
  ASSERT_TRUE(succeeded(store->put_catalog({"ada", "s"}, "tools")));
  const auto entries = managed().list().value();
  ASSERT_EQ(entries.size(), 1100U);
  EXPECT_EQ(entries.back().key.id, "0");
  ASSERT_TRUE(succeeded(managed().clear()));
  EXPECT_EQ(managed().list().value().size(), 0U);
  EXPECT_EQ(get("7"), "unknown");
  EXPECT_EQ(store->get_catalog({"ada", "s"}).value(), std::nullopt);
}

TEST_P(LastingStore, RemovesOneAndFreesItsRoom) {
  reopen({.max_bytes = 25'000});
  put("a", noise(10'000, 1));
  put("b", noise(10'000, 2));
  ASSERT_TRUE(succeeded(managed().remove({"ada", "b"})));
  put("c", noise(10'000, 3));
  EXPECT_EQ(get("b"), "unknown");
  EXPECT_EQ(store->recent("ada", 9).value(), (Ids{"c", "a"}));
}

TEST_P(LastingStore, CountsNotesAgainstTheCap) {
  reopen({.max_bytes = 25'000});
  put("a", noise(10'000, 1));
  put("b");
  for (unsigned again = 0; again < 3; ++again) {
    ASSERT_TRUE(succeeded(store->put_note({"ada", "b"}, "same", noise(10'000, again))));
  }
  EXPECT_EQ(store->recent("ada", 9).value(), (Ids{"b", "a"}));
  ASSERT_TRUE(succeeded(store->put_note({"ada", "b"}, "other", noise(10'000, 1))));
  EXPECT_EQ(get("a"), "expired: call a");
}

TEST_P(LastingStore, ForgetsCallsAfterAMonth) {
  put("r1");
  clock.advance(25h);
  ASSERT_TRUE(succeeded(managed().tidy()));
  EXPECT_EQ(get("r1"), "expired: call r1");
  clock.advance(remember_for);
  ASSERT_TRUE(succeeded(managed().tidy()));
  EXPECT_EQ(get("r1"), "unknown");
}

}  // namespace
}  // namespace weir::store
