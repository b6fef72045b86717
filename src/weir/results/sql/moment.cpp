#include "weir/results/sql/moment.hpp"

#include <algorithm>

#include <fmt/chrono.h>
#include <re2/re2.h>

#include "weir/base/text.hpp"
#include "weir/results/formats/cell.hpp"

namespace weir::results::sql {
namespace {

namespace chrono = std::chrono;

bool skip(std::string_view& text, std::string_view prefix) {
  const bool is_there = text.starts_with(prefix);
  text.remove_prefix(is_there ? prefix.size() : 0);
  return is_there;
}

/// Exactly `size` digits; -1, with nothing taken, if there are fewer.
int take_number(std::string_view& text, std::size_t size) {
  int number = 0;
  for (std::size_t i = 0; i < size; ++i) {
    if (i == text.size() || !is_digit(text[i])) {
      return -1;
    }
    number = (number * 10) + (text[i] - '0');
  }
  text.remove_prefix(size);
  return number;
}

int take_nanoseconds(std::string_view& text) {
  int nanoseconds = 0;
  for (int unit = 100'000'000, digit = 0; (digit = take_number(text, 1)) >= 0; unit /= 10) {
    nanoseconds += digit * unit;
  }
  return nanoseconds;
}

/// Hours, minutes and seconds, of which all but the first may be missing.
std::optional<chrono::seconds> take_clock(std::string_view& text) {
  const int hours = take_number(text, 2);
  const auto next = [&] {
    skip(text, ":");
    return std::max(take_number(text, 2), 0);
  };
  const int minutes = next();
  return hours < 0 ? std::nullopt : std::optional(chrono::seconds((((hours * 60) + minutes) * 60) + next()));
}

std::optional<Moment> read_iso(std::string_view text) {
  const int year = take_number(text, 4);
  const int month = skip(text, "-") ? take_number(text, 2) : -1;
  const int day = skip(text, "-") ? take_number(text, 2) : -1;
  if (std::min({year, month, day}) < 0 || !(chrono::year(year) / month / day).ok()) {
    return std::nullopt;
  }
  Moment moment{.clock = chrono::sys_days(chrono::year(year) / month / day)};
  if (skip(text, "T") || skip(text, " ")) {
    const auto clock = take_clock(text);
    if (!clock) {
      return std::nullopt;
    }
    moment.clock += *clock;
    moment.nanoseconds = skip(text, ".") || skip(text, ",") ? take_nanoseconds(text) : 0;
    skip(text, " ");
    if (skip(text, "Z") || skip(text, "UTC") || skip(text, "GMT")) {
      moment.zone.emplace(0);
    }
    if (const bool is_behind = skip(text, "-"); is_behind || skip(text, "+")) {
      const auto offset = take_clock(text).value_or(chrono::seconds(0));
      moment.zone = chrono::floor<chrono::minutes>(is_behind ? -offset : offset);
    }
  }
  return text.empty() ? std::optional(moment) : std::nullopt;
}

/// `Sun Mar 1 10:00:00 2026`, as `date` and git write it, in the order of a mail header. Else empty.
std::string from_ctime(std::string_view text) {
  static const RE2 ctime(R"(^\w{3} (\w{3}) +(\d\d?) (\d\d:\d\d:\d\d)( \S+)? (\d{4})( \S+)?$)");
  std::string reordered;
  if (text.size() > 3 && text[3] == ' ') {
    RE2::Extract(text, ctime, R"(\2 \1 \5 \3\4\6)", &reordered);
  }
  return reordered;
}

}  // namespace

std::string Moment::text() const {
  const auto midnight = chrono::floor<chrono::days>(clock);
  const chrono::year_month_day date(midnight);
  std::string out = fmt::format("{:04}-{:02}-{:02} {:%H:%M:%S}.{:09}", int{date.year()},
                                unsigned{date.month()}, unsigned{date.day()}, clock - midnight, nanoseconds);
  return zone ? fmt::format("{}{}{:%H:%M}", out, zone->count() < 0 ? '-' : '+', chrono::abs(*zone)) : out;
}

std::optional<Moment> read_moment(std::string_view text) {
  if (const auto moment = read_iso(text)) {
    return moment;
  }
  if (const std::string reordered = from_ctime(text); !reordered.empty()) {
    return read_moment(reordered);
  }
  // `Sun, 1 Mar 2026 10:00:00 +0000 (UTC)`
  text = text.substr(0, text.find(" ("));
  text.remove_prefix(text.find(", ") == 3 ? 5 : 0);
  const auto date = formats::read_date(text, formats::DateOrder::day_first);
  return date && date == formats::read_date(text, formats::DateOrder::month_first) ? read_iso(*date)
                                                                                   : std::nullopt;
}

bool is_bare_date(std::string_view text) {
  return text.find_first_of("T ") == std::string_view::npos && read_iso(text);
}

std::optional<Moment> read_epoch(std::string_view number) {
  constexpr std::size_t least_digits = 9;
  constexpr std::size_t most_digits = 19;
  const std::size_t digits = std::min(number.find('.'), number.size());
  if (digits < least_digits || digits > most_digits || digits % 3 == 2) {
    return std::nullopt;
  }
  const int billions = digits % 3 == 1 ? take_number(number, 1) : 0;
  const int seconds = take_number(number, least_digits);
  skip(number, ".");
  const int nanoseconds = take_nanoseconds(number);
  skip(number, ".0");
  if (billions < 0 || seconds < 0 || !number.empty()) {
    return std::nullopt;
  }
  return Moment{.clock = chrono::sys_seconds(chrono::seconds((billions * 1'000'000'000LL) + seconds)),
                .nanoseconds = nanoseconds};
}

int compare_by_time(std::string_view a, std::string_view b) {
  constexpr std::size_t clock_mark = 10;
  const auto is_plain_utc = [](std::string_view text) {
    return text.ends_with('Z') && text.find('T') == clock_mark;
  };
  if (a.size() != b.size() || !is_plain_utc(a) || !is_plain_utc(b)) {
    const auto first = read_moment(a);
    if (const auto second = first ? read_moment(b) : std::nullopt; first && second) {
      const auto order = first->instant() <=> second->instant();
      return std::is_lt(order) ? -1 : static_cast<int>(std::is_gt(order));
    }
  }
  return a.compare(b);
}

}  // namespace weir::results::sql
