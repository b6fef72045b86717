// weir store: lists and clears the originals that are kept.
#include <algorithm>
#include <numeric>

#include <fmt/chrono.h>

#include "weir/base/utf8.hpp"
#include "weir/cli/commands.hpp"
#include "weir/cli/gateway_options.hpp"
#include "weir/json/build.hpp"
#include "weir/results/page/marker.hpp"
#include "weir/store/open.hpp"

namespace weir::cli {
namespace {

using results::size_in_words;
using store::Entry;
using Entries = std::vector<Entry>;

std::size_t stored_bytes(const Entries& entries) {
  return std::transform_reduce(entries.begin(), entries.end(), std::size_t{0}, std::plus(),
                               std::mem_fn(&Entry::stored_bytes));
}

std::string results_in_words(std::size_t count) {
  return fmt::format("{} result{}", count, count == 1 ? "" : "s");
}

std::time_t last_use(const Entry& entry) {
  return std::chrono::system_clock::to_time_t(entry.used);
}

void print_table(const Entries& entries, const std::string& place, const store::Retention& retention) {
  constexpr std::size_t call_bytes = 60;
  std::size_t id_width = 0;
  for (const Entry& entry : entries) {
    id_width = std::max(id_width, entry.key.id.size());
  }
  const auto print_row = [&](const auto&... cells) {
    fmt::print("{1:{0}}  {2:16}  {3:>10}  {4:>10}  {5}\n", id_width, cells...);
  };
  if (!entries.empty()) {
    print_row("ID", "LAST USED", "SIZE", "STORED", "CALL");
  }
  for (const Entry& entry : entries) {
    print_row(
        utf8::printable(entry.key.id), fmt::format("{:%F %R}", fmt::localtime(last_use(entry))),
        size_in_words(entry.bytes), size_in_words(entry.stored_bytes),
        utf8::printable(utf8::prefix(entry.call, call_bytes)) + (entry.call.size() > call_bytes ? "…" : ""));
  }
  fmt::print("{} in {}, taking {} of {} MB. Each is kept for {} after its last use.\n",
             results_in_words(entries.size()), place, size_in_words(stored_bytes(entries)),
             retention.max_bytes >> 20U, std::chrono::duration_cast<std::chrono::hours>(retention.keep_for));
}

void print_json(const Entries& entries, const std::string& place, const store::Retention& retention) {
  json::Array results;
  for (const Entry& entry : entries) {
    results.add(json::Object()
                    .add("id", entry.key.id)
                    .add("caller", entry.key.caller)
                    .add("call", entry.call)
                    .add("bytes", entry.bytes)
                    .add("stored_bytes", entry.stored_bytes)
                    .add("last_used", fmt::format("{:%FT%TZ}", fmt::gmtime(last_use(entry)))));
  }
  fmt::print("{}\n", json::Object()
                         .add("location", place)
                         .add("stored_bytes", stored_bytes(entries))
                         .add("max_bytes", retention.max_bytes)
                         .add("keep_seconds", retention.keep_for.count())
                         .add("results", results)
                         .text());
}

class Store final : public Command {
public:
  std::string name() const override { return "store"; }
  std::string summary() const override { return "List or clear the results that are kept"; }

  std::vector<Option> options() override {
    std::vector<Option> options = {
        {.name = "ACTION",
         .target = &action_,
         .help = "What to do (default list)",
         .choices = {"list", "clear"}},
        {"ID", &ids_, "Only these results"},
        {"--json", &json_, "Print JSON"},
    };
    std::ranges::copy_if(gateway_.options(), std::back_inserter(options), [](const Option& option) {
      return option.name == "--config" || option.name == "--store";
    });
    return options;
  }

  Result<int> run() override {
    const auto config = gateway_.load_settings();
    const auto place =
        config.and_then([](const config::Config& loaded) { return store::describe(loaded.store); });
    if (!place) {
      return fail(place.error());
    }
    const auto store = store::open(config->store, config->retention);
    const auto entries = store->list().and_then([&](Entries all) { return choose(std::move(all), *place); });
    if (!entries) {
      return fail(entries.error());
    }
    if (action_ == "list") {
      (json_ ? print_json : print_table)(*entries, *place, config->retention);
      return 0;
    }
    if (const auto cleared = clear(*store, *entries); !cleared) {
      return fail(cleared.error());
    }
    fmt::print("{}\n", json_ ? json::Object().add("location", *place).add("cleared", entries->size()).text()
                             : fmt::format("Cleared {} from {}.", results_in_words(entries->size()), *place));
    return 0;
  }

private:
  Result<Entries> choose(Entries entries, const std::string& place) const {
    for (const std::string& id : ids_) {
      if (std::ranges::none_of(entries, [&](const Entry& entry) { return entry.key.id == id; })) {
        return fail("no result {} is kept in {}; weir store lists those that are", id, place);
      }
    }
    std::erase_if(entries, [&](const Entry& entry) {
      return !ids_.empty() && std::ranges::count(ids_, entry.key.id) == 0;
    });
    return entries;
  }

  Result<> clear(store::ManagedStore& store, const Entries& chosen) const {
    if (ids_.empty()) {
      return store.clear();
    }
    for (const Entry& entry : chosen) {
      if (auto removed = store.remove(entry.key); !removed) {
        return removed;
      }
    }
    return {};
  }

  std::string action_ = "list";
  std::vector<std::string> ids_;
  bool json_ = false;
  GatewayOptions gateway_;
};

}  // namespace

std::unique_ptr<Command> store_command() {
  return std::make_unique<Store>();
}

}  // namespace weir::cli
