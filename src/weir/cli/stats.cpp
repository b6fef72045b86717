// weir stats: what weir has saved, and the settings that past use speaks for.
#include <algorithm>

#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/cli/commands.hpp"
#include "weir/cli/gateway_options.hpp"
#include "weir/stats/report.hpp"

namespace weir::cli {
namespace {

using stats::Suggestion;

constexpr std::size_t default_days = 30;

void drop_what_is_set(std::vector<Suggestion>& suggestions, const config::Config& config) {
  for (Suggestion& suggestion : suggestions) {
    suggestion.pin &= std::ranges::none_of(config.catalog.overrides, [&](const catalog::Override& set) {
      return set.pinned && matches_glob(set.tool, suggestion.tool);
    });
    if (std::ranges::any_of(config.tools, [&](const config::ToolSettings& set) {
          return matches_glob(set.tool, suggestion.tool) &&
                 (set.view.fields == suggestion.fields || !set.view.sql.empty());
        })) {
      suggestion.fields.clear();
    }
  }
  std::erase_if(suggestions, [](const Suggestion& left) { return !left.pin && left.fields.empty(); });
}

class Stats final : public Command {
public:
  std::string name() const override { return "stats"; }
  std::string summary() const override { return "Show the tokens that weir has saved, and suggest settings"; }

  std::vector<Option> options() override {
    std::vector<Option> options = {
        {.name = "ACTION",
         .target = &action_,
         .help = "What to do (default show); suggest prints only the text for weir.toml",
         .choices = {"show", "suggest", "clear"}},
        {"--by", &by_, "Show this one table, whole", "WHAT", "", {"server", "tool", "day"}},
        {"--days", &days_, "How many days to cover, today included (default 30)", "N"},
        {"--json", &json_, "Print JSON"},
    };
    std::ranges::copy_if(gateway_.options(), std::back_inserter(options),
                         [](const Option& option) { return option.name == "--config"; });
    return options;
  }

  Result<int> run() override {
    stats::Ledger ledger(state_folder());
    if (action_ == "clear") {
      return ledger.clear().map([&] {
        fmt::print("{}\n", json_ ? json::Object().add("cleared", ledger.path()).text()
                                 : fmt::format("Cleared {}.", ledger.path()));
        return 0;
      });
    }
    if (days_ == 0U) {
      return fail("--days must be at least 1");
    }
    const auto config = gateway_.load_settings();
    const auto days = std::min<std::size_t>(days_.value_or(default_days), stats::kept_days);
    const std::string since = stats::day_before(static_cast<int>(days) - 1);
    const auto history =
        config.and_then([&](const config::Config& /*loaded*/) { return ledger.since(since); });
    if (!history) {
      return fail(history.error());
    }
    auto suggestions = stats::suggest(*history);
    drop_what_is_set(suggestions, *config);
    if (json_) {
      json::Object head;
      head.add("version", 1).add("file", ledger.path()).add("since", since);
      fmt::print("{}\n", stats::to_json(head, *history, suggestions));
    } else if (action_ == "suggest") {
      fmt::print("{}", suggestions.empty() ? "# Nothing to suggest yet.\n" : stats::to_toml(suggestions));
    } else {
      show(*history, since, suggestions, config->keeps_stats);
    }
    return 0;
  }

private:
  void show(const stats::History& history, const std::string& since, std::span<const Suggestion> suggestions,
            bool is_on) const {
    using enum stats::Grouping;
    if (history.usage.empty()) {
      fmt::print(
          "No use since {}. weir run and weir serve record it; weir setup puts weir into your hosts.\n",
          since);
    } else {
      const auto only = by_.empty() ? std::nullopt
                                    : std::optional(by_ == "server" ? server
                                                    : by_ == "tool" ? tool
                                                                    : day);
      fmt::print(
          "Tokens since {}. SAVED is IN from servers, less OUT to hosts, less READ by follow-up reads.\n\n{}",
          since, stats::to_text(history, only));
    }
    if (!suggestions.empty() && by_.empty()) {
      fmt::print("\nSuggested for weir.toml:\n\n{}", stats::to_toml(suggestions));
    }
    if (!is_on) {
      fmt::print("\nRecording is off: weir.toml has enabled = false under [stats].\n");
    }
  }

  std::string action_ = "show";
  std::string by_;
  std::optional<std::size_t> days_;
  bool json_ = false;
  GatewayOptions gateway_;
};

}  // namespace

std::unique_ptr<Command> stats_command() {
  return std::make_unique<Stats>();
}

}  // namespace weir::cli
