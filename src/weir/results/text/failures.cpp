#include "weir/results/text/failures.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include <re2/re2.h>

#include "weir/base/hash.hpp"
#include "weir/base/text.hpp"
#include "weir/results/text/display.hpp"

namespace weir::results::text {
namespace {

/// After this many suspect lines the search skips to the log's last bytes, which bounds its time.
constexpr std::size_t flood = 100'000;
constexpr std::size_t last_bytes = std::size_t{1} << 20;

/// Moves on to the next line that may hold a sign. One pass of this spares most lines the rules.
bool seek_suspect(std::string_view log, Line& line) {
  static const RE2 keywords(
      R"((?i:err|fail|fatal|exception|panic|fault|abort|kill|crash|crit|emerg|severe|exit|non-zero|)"
      R"(denied|refused|)"
      R"(timed out|timeout:|interrupt|not found|no such|no space|no rule|not ok|cannot|can't|could ?n|)"
      R"(unable|undefined|)"
      R"(unhandled|out of memory|core dump|caused by|went wrong|build stopped|sanitizer|sigsegv|sigbus|)"
      R"(sigabrt))"
      R"(|\*\*\*|E  |\b[Ee]: |\b[EF]\d{4} |\.go:\d|" 5\d\d |[✕✗✖✘×●❌]|失败|错误|异常|原因|致命|严重|)"
      R"(不足|溢出|超时|拒绝|无法|找不到|退出码)");
  re2::StringPiece match;
  if (!line || !keywords.Match(log, line.offset(), log.size(), RE2::UNANCHORED, &match, 1)) {
    return false;
  }
  line.advance_to(static_cast<std::size_t>(match.data() - log.data()));
  return true;
}

/// GitHub Actions prints each step's script, in this colour, before running it.
bool is_echoed_script(std::string_view line) {
  return contains(line.substr(0, 40), "\x1b[36;1m");
}

/// Worth falls with each doubling of the distance to the verdict; without one, only a little with age.
int worth_of(const Failure& failure, const std::optional<Line>& verdict, std::size_t end) {
  const int own = 10 * static_cast<int>(failure.sign);
  const std::size_t anchor = verdict ? verdict->number() : end;
  if (failure.first_number > anchor) {
    return own - 12;
  }
  const std::size_t distance =
      anchor - (failure.last.number() <= anchor ? failure.last.number() : failure.first_number);
  return own - (static_cast<int>(std::bit_width(distance / 32)) * (verdict ? 3 : 1));
}

void rank(Failures& failures, std::size_t end) {
  std::vector<Failure>& ranked = failures.ranked;
  const auto worth = [&](const Failure& failure) { return worth_of(failure, failures.verdict, end); };
  std::ranges::sort(ranked, std::greater(),
                    [&](const Failure& failure) { return std::pair(worth(failure), failure.last.number()); });
  if (ranked.empty()) {
    return;
  }
  const int least = worth(ranked.front()) - 24;
  std::erase_if(ranked, [&](const Failure& failure) { return worth(failure) < least; });
  // Of a chain of exceptions the last tells most, but of a compiler's errors the first: show both early.
  // The first failed test comes early too, since passing tests may print any number of exceptions.
  for (const Sign sign : {Sign::failed_test, ranked.front().sign}) {
    const auto first = std::ranges::min_element(ranked, {}, [&](const Failure& failure) {
      return std::pair(failure.sign != sign, failure.first_number);
    });
    if (first != ranked.begin() && first->sign == sign) {
      std::rotate(ranked.begin() + 1, first, first + 1);
    }
  }
}

}  // namespace

std::uint64_t likeness_of(std::string_view message) {
  std::uint64_t hash = stable_hash("");
  std::uint64_t before_word = hash;
  bool has_digit = false;
  for (const char c : message) {
    has_digit = is_alnum(c) && (has_digit || is_digit(c));
    if (has_digit) {
      hash = before_word;
    } else if (c != ' ') {
      hash = stable_hash({&c, 1}, hash);
    }
    before_word = is_alnum(c) ? before_word : hash;
  }
  return hash;
}

Failures find_failures(std::string_view log) {
  Failures failures;
  std::unordered_map<std::uint64_t, std::size_t> index_by_likeness;
  std::size_t suspects = 0;
  Line line(log);
  for (; seek_suspect(log, line); line.next()) {
    if (++suspects == flood && log.size() - line.offset() > last_bytes) {
      line.advance_to(log.size() - last_bytes);
      failures.skipped_middle = true;
    }
    const std::string shown = start_as_displayed(line.text());
    const std::string_view message = without_timestamps(shown);
    const Sign sign = is_echoed_script(line.text()) ? Sign::none : sign_of(message);
    if (sign == Sign::none) {
      continue;
    }
    if (sign == Sign::verdict) {
      failures.verdict = line;
    }
    const auto [entry, is_new] = index_by_likeness.try_emplace(likeness_of(message), failures.ranked.size());
    if (is_new) {
      failures.ranked.push_back({.last = line, .first_number = line.number(), .count = 0, .sign = sign});
    }
    failures.ranked[entry->second].last = line;
    ++failures.ranked[entry->second].count;
  }
  rank(failures, line.number());
  return failures;
}

}  // namespace weir::results::text
