#include "weir/results/text/log_view.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include <re2/re2.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/results/text/display.hpp"
#include "weir/results/text/failures.hpp"

namespace weir::results::text {
namespace {

constexpr std::size_t cause_bytes = 300;
constexpr std::size_t line_bytes = 160;
constexpr std::size_t most_failures = 20;
/// How many failures get the lines round them too.
constexpr std::size_t explained_failures = 3;

/// A line of the view.
struct Entry {
  std::size_t number;
  std::string words;
};

std::string message_of(const Line& line) {
  return std::string(without_timestamps(as_displayed(line.text())));
}

/// The rules that frame a title cost tokens and say nothing.
Entry entry_for(const Line& line, std::size_t bytes) {
  static const RE2 rule(R"((===)=+|(---)-+|(___)_+|(!!!)!+|(\.\.\.)\.+|(  ) +)");
  std::string message = message_of(line);
  if (message.size() < 1000) {
    RE2::GlobalReplace(&message, rule, R"(\1\2\3\4\5\6)");
  }
  // A long path or logger's name must not use up the room of what went wrong.
  static const RE2 before_cause(R"((.*?)(?:error|Error|Exception): )");
  re2::StringPiece lead;
  re2::StringPiece start(message.data(), std::min<std::size_t>(message.size(), 1000));
  RE2::Consume(&start, before_cause, &lead);
  return {line.number(), window(message, lead.size(), bytes)};
}

bool has_words(std::string_view message) {
  return std::ranges::any_of(message, [](char c) { return is_alnum(c) || utf8::is_continuation(c); });
}

std::string repeats(std::size_t count, std::size_t first_number, bool at_least = false) {
  return count > 1 ? fmt::format(" (×{}{} from line {})", count, at_least ? "+" : "", first_number) : "";
}

/// The place that a traceback names above its exception, and the details that a failure indents below itself.
void add_surroundings(const Line& failure, std::vector<Entry>& entries) {
  static const RE2 place(R"(File ".*", line \d|^\s+\w+_test\.go:\d+: |^> {3}\S)");
  static const RE2 detail(R"(^\s*(Expected|Received|Actual|expected|left|right|got|want)\b|^\s+--> )");
  static const RE2 frame(R"(^\s+at )");
  Line line = failure;
  for (int looked = 0; looked < 4 && line.previous(); ++looked) {
    if (RE2::PartialMatch(message_of(line), place)) {
      entries.push_back(entry_for(line, line_bytes));
      break;
    }
  }
  const std::string own = message_of(failure);
  bool is_announced = own.ends_with(':') || own.ends_with("Failure");
  line = failure;
  for (int looked = 0, taken = 0; looked < 8 && taken < 3 && line.next(); ++looked) {
    const std::string message = message_of(line);
    if (!has_words(message)) {
      continue;
    }
    if (!is_announced && indent_of(message) <= indent_of(own) && !RE2::PartialMatch(message, detail)) {
      break;
    }
    entries.push_back(entry_for(line, line_bytes));
    is_announced = false;
    taken += RE2::PartialMatch(message, frame) ? 3 : 1;
  }
}

/// Whatever its wording, the reason is often what was printed last before the verdict.
void add_last_words(Line line, std::vector<Entry>& entries) {
  for (int looked = 0, taken = 0; looked < 20 && taken < 4 && line.previous(); ++looked) {
    if (const std::string message = message_of(line); has_words(message) && !message.starts_with('+')) {
      entries.push_back(entry_for(line, line_bytes));
      ++taken;
    }
  }
}

/// In the order in which they deserve room.
std::vector<Entry> failure_entries(const Failures& failures) {
  std::vector<Entry> entries;
  const std::size_t count = std::min(failures.ranked.size(), most_failures);
  const auto add_failures = [&](std::size_t from, std::size_t to) {
    for (std::size_t i = from; i < std::min(to, count); ++i) {
      const Failure& failure = failures.ranked[i];
      entries.push_back(entry_for(failure.last, i < explained_failures ? cause_bytes : line_bytes));
      entries.back().words += repeats(failure.count, failure.first_number, failures.skipped_middle);
    }
  };
  add_failures(0, 1);
  if (failures.verdict) {
    entries.push_back(entry_for(*failures.verdict, line_bytes));
    const auto is_near = [&](const Failure& failure) {
      return failure.sign > Sign::error && failures.verdict->number() - failure.last.number() < 40;
    };
    if (std::ranges::none_of(failures.ranked, is_near)) {
      add_last_words(*failures.verdict, entries);
    }
  }
  add_failures(1, 2 * explained_failures);
  for (std::size_t i = 0; i < std::min(explained_failures, count); ++i) {
    add_surroundings(failures.ranked[i].last, entries);
  }
  add_failures(2 * explained_failures, count);
  return entries;
}

/// Last line first. A run of like lines is one entry.
std::vector<Entry> tail_entries(std::string_view log, std::size_t most) {
  constexpr std::size_t furthest = 20'000;
  std::vector<Entry> entries;
  Line line = Line::last(log);
  const std::size_t stop = line.number() - std::min(line.number(), furthest);
  const auto in_reach = [&] { return line && line.number() > stop; };
  while (in_reach() && entries.size() < most) {
    const Line last = line;
    const std::uint64_t likeness = likeness_of(message_of(last));
    std::size_t count = 0;
    std::size_t first_number = last.number();
    for (; in_reach(); line.previous()) {
      const std::string message = message_of(line);
      if (!message.empty() && likeness_of(message) != likeness) {
        break;
      }
      count += message.empty() ? 0 : 1;
      first_number = message.empty() ? first_number : line.number();
    }
    if (Entry entry = entry_for(last, line_bytes); !entry.words.empty()) {
      entry.words += repeats(count, first_number, line && !in_reach());
      entries.push_back(std::move(entry));
    }
  }
  return entries;
}

/// Says once what the lines leave out, which also shows the spelling to search for.
std::string time_span(std::string_view log) {
  const auto first_stamp = [](Line line, Line& (Line::*step)()) {
    std::string stamp;
    for (int looked = 0; line && stamp.empty() && looked < 50; ++looked, (line.*step)()) {
      stamp = trim(timestamp_of(start_as_displayed(line.text())));
    }
    return stamp;
  };
  const std::string from = first_stamp(Line(log), &Line::next);
  const std::string to = first_stamp(Line::last(log), &Line::previous);
  return from.empty() || to.empty() ? "" : fmt::format("-- times left out: {} to {} --\n", from, to);
}

using Chosen = std::map<std::size_t, std::string_view>;

Chosen first_of(const std::vector<Entry>& entries, std::size_t count) {
  Chosen chosen;
  for (std::size_t i = 0; i < count; ++i) {
    // A line may come twice, once with its count of repeats.
    std::string_view& words = chosen[entries[i].number];
    words = entries[i].words.size() > words.size() ? entries[i].words : words;
  }
  return chosen;
}

std::string section(std::string_view title, const Chosen& chosen) {
  std::string body = chosen.empty() ? "" : fmt::format("-- {} --\n", title);
  for (const auto& [number, words] : chosen) {
    body += fmt::format("{}: {}\n", number, words);
  }
  return body;
}

}  // namespace

std::optional<FirstView> log_view(std::string_view log, const Room& room) {
  const std::vector<Entry> failures = failure_entries(find_failures(log));
  const std::vector<Entry> tail = tail_entries(log, failures.empty() ? 40 : 8);
  const auto render = [&](std::size_t failure_count, std::size_t tail_count) {
    const Chosen above = first_of(failures, failure_count);
    Chosen below = first_of(tail, tail_count);
    std::erase_if(below, [&](const auto& entry) { return above.contains(entry.first); });
    return section("failures", above) + section("tail", below);
  };
  const std::size_t failure_count =
      room.share(78, 100).most_that_fit(failures.size(), [&](std::size_t count) { return render(count, 0); });
  const std::string span = time_span(log);
  const std::string head = room.share(1, 10).holds(span) ? span : "";
  const std::size_t tail_count =
      room.most_that_fit(tail.size(), [&](std::size_t count) { return head + render(failure_count, count); });
  if (failure_count + tail_count == 0) {
    return std::nullopt;
  }
  return FirstView{.body = (tail_count > 0 ? head : "") + render(failure_count, tail_count),
                   .shows = failures.empty() ? "the tail; no line looks like a failure"
                                             : "likely failures, then the tail"};
}

}  // namespace weir::results::text
