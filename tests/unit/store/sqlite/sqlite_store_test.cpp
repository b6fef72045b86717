// What can happen to files: other processes, crashes, damage and a full disk.
#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <list>
#include <random>

#include <sys/resource.h>
#include <unistd.h>

#include "unit/store/support.hpp"
#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/store/open.hpp"
#include "weir/store/sqlite/database.hpp"

namespace weir::store {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

/// Changes a file in place. Closing it would drop this process's locks, so no store may have it open here.
void overwrite(const std::string& path, std::size_t offset, std::string_view bytes) {
  std::fstream(path, std::ios::in | std::ios::out | std::ios::binary)
          .seekp(static_cast<std::streamoff>(offset))
      << bytes;
}

class SqliteStore : public testing::Test {
protected:
  std::size_t bytes_on_disk() const {
    std::size_t total = 0;
    for (const auto& entry : fs::directory_iterator(folder)) {
      total += entry.file_size();
    }
    return total;
  }

  bool on_disk(std::string_view bytes) const {
    return std::ranges::any_of(fs::directory_iterator(folder), [&](const auto& entry) {
      return contains(read_file(entry.path()).value(), bytes);
    });
  }

  ScratchFolder scratch;
  TestClock clock;
  std::string folder = scratch.path() + "/state/weir";
  std::string file = folder + "/weir-store.db";
  Key key{"ada", "r1"};
};

TEST_F(SqliteStore, MakesPrivateFilesAtFirstUse) {
  const auto store = open(folder);
  EXPECT_TRUE(store->list().value().empty());
  EXPECT_TRUE(succeeded(store->clear()));
  EXPECT_FALSE(fs::exists(folder));
  ASSERT_TRUE(succeeded(store->put(key, {}, "bytes")));
  EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
  EXPECT_TRUE(fs::exists(file + "-wal"));
  for (const auto& entry : fs::directory_iterator(folder)) {
    EXPECT_EQ(entry.status().permissions(), fs::perms::owner_read | fs::perms::owner_write) << entry;
  }
}

TEST_F(SqliteStore, NamesWhyItCannotBeWrittenAndTriesAgain) {
  ASSERT_TRUE(succeeded(write_file(scratch.path() + "/state", "in the way")));
  const auto store = open(folder);
  EXPECT_TRUE(failed_with(store->put(key, {}, "bytes"), "Not a directory"));
  fs::remove(scratch.path() + "/state");
  EXPECT_TRUE(succeeded(store->put(key, {}, "bytes")));
}

TEST_F(SqliteStore, WritesToANewFileOnceItsOwnIsRemoved) {
  const auto store = open(folder);
  for (const std::string& removed : {file, folder}) {
    ASSERT_TRUE(succeeded(store->put({"ada", "before" + removed}, {}, "bytes")));
    fs::remove_all(removed);
    ASSERT_TRUE(succeeded(store->put(key, {}, removed)));
    EXPECT_EQ(look_up(*open(folder), key), removed);
  }
}

TEST_F(SqliteStore, RefusesANewerFormatAndLeavesItAlone) {
  auto running = open(folder);
  ASSERT_TRUE(succeeded(running->put(key, {}, "bytes")));
  sqlite::Database(file).run_script("ALTER TABLE originals RENAME TO later; PRAGMA user_version = 2");
  EXPECT_TRUE(failed_with(running->put({"ada", "r2"}, {}, "bytes"), "a newer weir wrote it in format 2"));
  running.reset();
  const std::string before = read_file(file).value();
  EXPECT_TRUE(failed_with(open(folder)->get(key), "upgrade weir"));
  EXPECT_TRUE(failed_with(open(folder)->clear(), "upgrade weir"));
  EXPECT_TRUE(read_file(file).value() == before);
}

TEST_F(SqliteStore, OverwritesWhatExpiresOrIsEvictedOrRemoved) {
  const auto store = open(folder, clock.drive({.max_bytes = 100'000}));
  const std::vector<std::function<Result<>()>> endings = {
      [&] { return clock.advance(25h), store->tidy(); },
      [&] {
        return store->put({"ada", "big"}, {}, noise(90'000, 9)).and_then([&] { return store->tidy(); });
      },
      [&] { return store->remove(key); },
      [&] { return store->clear(); },
  };
  for (const auto& end : endings) {
    const std::string secret = noise(32, 1);
    const std::string note = noise(32, 2);
    ASSERT_TRUE(succeeded(store->put(key, {}, noise(10'000, 3) + secret + noise(10'000, 4))));
    ASSERT_TRUE(succeeded(store->put_note(key, "q", note)));
    ASSERT_TRUE(on_disk(secret) && on_disk(note));
    ASSERT_TRUE(succeeded(end()));
    EXPECT_FALSE(on_disk(secret));
    EXPECT_FALSE(on_disk(note));
  }
}

TEST_F(SqliteStore, StaysFlatUnderChurnAndShrinksAfterwards) {
  constexpr std::size_t cap = 4'000'000;
  const auto store = open(folder, clock.drive({.max_bytes = cap, .max_expired = 100}));
  std::mt19937 random(1);
  const std::string bytes = noise(60'000, 1);
  for (int round = 1; round <= 1200; ++round) {
    ASSERT_TRUE(
        succeeded(store->put({"ada", std::to_string(round)}, {}, bytes.substr(random() % bytes.size()))));
    ASSERT_LT(fs::file_size(file), cap * 5 / 4);
    ASSERT_LT(fs::file_size(file + "-wal"), 9'000'000U);
  }
  clock.advance(25h);
  ASSERT_TRUE(succeeded(store->tidy()));
  EXPECT_LT(bytes_on_disk(), 1'200'000U);
}

TEST_F(SqliteStore, KeepsEachOriginalAsLongAsItsOwnProcessAsked) {
  const auto patient = open(folder, clock.drive({.keep_for = 168h}));
  const auto brief = open(folder, clock.drive({.keep_for = 1h}));
  ASSERT_TRUE(succeeded(patient->put(key, {}, "bytes")));
  ASSERT_TRUE(succeeded(brief->put({"lin", "r2"}, {.call = "search"}, "bytes")));
  clock.advance(2h);
  EXPECT_EQ(look_up(*patient, {"lin", "r2"}), "expired: search");
  ASSERT_TRUE(succeeded(brief->tidy()));
  EXPECT_EQ(look_up(*patient, key), "bytes");
}

TEST_F(SqliteStore, DropsCatalogsAfterAMonth) {
  const auto store = open(folder, clock.drive({}));
  ASSERT_TRUE(succeeded(store->put_catalog(key, "a short list of tools")));
  ASSERT_TRUE(on_disk("list of tools"));
  clock.advance(remember_for);
  EXPECT_EQ(store->get_catalog(key).value(), std::nullopt);
  ASSERT_TRUE(succeeded(store->tidy()));
  EXPECT_FALSE(on_disk("list of tools"));
}

TEST_F(SqliteStore, ReportsADamagedOriginalAndKeepsTheOthers) {
  const std::string bytes = noise(2000, 1);
  ASSERT_TRUE(succeeded(open(folder)->put(key, {.call = "list_issues"}, bytes)));
  ASSERT_TRUE(succeeded(open(folder)->put({"ada", "r2"}, {}, "sound")));
  overwrite(file, read_file(file).value().find(bytes.substr(1000, 16)), "flip");
  EXPECT_TRUE(failed_with(open(folder)->get(key), "damaged; it came from list_issues"));
  EXPECT_EQ(look_up(*open(folder), {"ada", "r2"}), "sound");
}

TEST_F(SqliteStore, SetsADamagedFileAsideAndStartsAnew) {
  const std::vector<std::function<void()>> damages = {
      [&] { overwrite(file, 0, noise(200, 1)); },
      [&] { overwrite(file, 4096, noise(40'000, 1)); },
      [&] { fs::resize_file(file, 10'000); },
  };
  for (const auto& damage : damages) {
    ASSERT_TRUE(succeeded(open(folder)->put({"ada", "before"}, {}, "bytes")));
    damage();
    EXPECT_TRUE(succeeded(open(folder)->put(key, {}, "fresh")));
    EXPECT_EQ(look_up(*open(folder), key), "fresh");
    ASSERT_TRUE(succeeded(open(folder)->tidy()));
    EXPECT_TRUE(fs::exists(file + ".damaged"));
    clock.advance(25h);
    ASSERT_TRUE(succeeded(open(folder, clock.drive({}))->tidy()));
    EXPECT_FALSE(fs::exists(file + ".damaged"));
  }
}

TEST_F(SqliteStore, LosesNothingWhenTwentyProcessesRaceToCreateOrReplaceIt) {
  constexpr unsigned processes = 20;
  constexpr unsigned each = 15;
  const auto work = [&](unsigned process) {
    const auto store = open(folder);
    for (unsigned number = process * each; number < (process + 1) * each; ++number) {
      EXPECT_TRUE(succeeded(store->put({"ada", std::to_string(number)}, {}, noise(20'000, number))));
    }
    return !HasFailure();
  };
  for (int round = 0; round < 2; ++round) {
    std::list<Child> children;
    for (unsigned process = 0; process < processes; ++process) {
      children.emplace_back([&] { return work(process); });
    }
    EXPECT_EQ(std::ranges::count_if(children, &Child::wait), processes);
    auto store = open(folder);
    for (unsigned number = 0; number < processes * each; ++number) {
      ASSERT_TRUE(look_up(*store, {"ada", std::to_string(number)}) == noise(20'000, number)) << number;
    }
    store.reset();
    overwrite(file, 0, noise(200, 1));
  }
}

TEST_F(SqliteStore, KeepsEveryCommittedOriginalThroughAKill) {
  const std::string bytes = noise(300'000, 1);
  for (unsigned round = 0; round < 8; ++round) {
    const auto key_of = [&](unsigned number) { return Key{std::to_string(round), std::to_string(number)}; };
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    Child writer([&] {
      const auto store = open(folder);
      for (unsigned number = 0; store->put(key_of(number), {}, bytes) && write(ends[1], ".", 1) == 1;
           ++number) {
      }
      return false;
    });
    close(ends[1]);
    unsigned committed = 0;
    for (char byte = 0; read(ends[0], &byte, 1) == 1;) {
      if (++committed == 1 + round * 2) {
        usleep(round * 70);
        writer.signal(SIGKILL);
      }
    }
    close(ends[0]);
    ASSERT_GT(committed, round * 2);
    const auto store = open(folder);
    for (unsigned number = 0; number < committed; ++number) {
      ASSERT_TRUE(look_up(*store, key_of(number)) == bytes);
    }
    const std::string interrupted = look_up(*store, key_of(committed));
    EXPECT_TRUE(interrupted == "unknown" || interrupted == bytes);
  }
  EXPECT_FALSE(fs::exists(file + ".damaged"));
}

void limit_files_to(rlim_t bytes) {
  std::signal(SIGXFSZ, SIG_IGN);
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  limit.rlim_cur = std::min(bytes, limit.rlim_max);
  setrlimit(RLIMIT_FSIZE, &limit);
}

TEST_F(SqliteStore, ClearsOnAFullDiskWhileItIsInUse) {
  const auto running = open(folder);
  ASSERT_TRUE(succeeded(running->put(key, {}, noise(100'000, 1))));
  limit_files_to(fs::file_size(file + "-wal"));
  const auto cleared = open(folder)->clear();
  limit_files_to(RLIM_INFINITY);

  EXPECT_TRUE(succeeded(cleared));
  EXPECT_EQ(look_up(*running, key), "unknown");
  ASSERT_TRUE(succeeded(running->put(key, {}, "after")));
  EXPECT_EQ(look_up(*open(folder), key), "after");
}

TEST_F(SqliteStore, StaysReadableOnAFullDiskAndRecovers) {
  const auto store = open(folder);
  ASSERT_TRUE(succeeded(store->put(key, {}, "before")));
  limit_files_to(fs::file_size(file + "-wal"));
  const auto refused = store->put({"ada", "r2"}, {}, noise(3'000'000, 1));
  const std::string earlier = look_up(*store, key);
  const auto touched = store->touch(key);
  limit_files_to(RLIM_INFINITY);

  EXPECT_TRUE(failed_with(refused, "disk"));
  EXPECT_EQ(earlier, "before");
  EXPECT_TRUE(touched.value());
  EXPECT_EQ(look_up(*store, {"ada", "r2"}), "unknown");
  EXPECT_TRUE(succeeded(store->put({"ada", "r2"}, {}, noise(3'000'000, 1))));
}

}  // namespace
}  // namespace weir::store
