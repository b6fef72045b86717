#include "weir/results/sql/functions.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <re2/re2.h>
#include <sqlite3.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/json/value.hpp"
#include "weir/results/sql/decimal.hpp"
#include "weir/results/sql/moment.hpp"
#include "weir/results/sql/version.hpp"

namespace weir::results::sql {
namespace {

constexpr std::size_t shown_bytes = 30;

std::optional<std::string_view> text_of(sqlite3_value* value) {
  const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
  return text != nullptr ? std::optional(std::string_view(text, sqlite3_value_bytes(value))) : std::nullopt;
}

template <bool KeepsText>
void to_number(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
  if (sqlite3_value_type(arguments[0]) != SQLITE_TEXT) {
    sqlite3_result_value(context, arguments[0]);
    return;
  }
  const std::string_view text = trim(text_of(arguments[0]).value_or(""));
  if (is_decimal(text)) {
    const auto integer = to_integer(text);
    set_result(context, integer ? Datum(*integer) : Datum(to_real(text)));
    return;
  }
  // A word is plainly unequal to any number, but `1,234` or `$5` is not.
  auto& not_a_number = static_cast<Misfits*>(sqlite3_user_data(context))->number;
  if (!not_a_number && !text.empty() && (!KeepsText || std::ranges::any_of(text.substr(0, 4), is_digit))) {
    not_a_number = utf8::prefix(text, shown_bytes);
  }
  if (KeepsText) {
    sqlite3_result_value(context, arguments[0]);
  }
}

std::optional<Moment> read_time(std::string_view text) {
  const auto epoch = read_epoch(text);
  return epoch ? epoch : read_moment(text);
}

template <bool KeepsZone>
void to_time(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
  sqlite3_result_value(context, arguments[0]);
  const std::string_view text = text_of(arguments[0]).value_or("");
  if (auto moment = read_time(text)) {
    moment->zone = KeepsZone ? moment->zone : std::nullopt;
    set_result(context, moment->text());
    return;
  }
  // SQLite itself reads a Julian day, a time alone and `now`.
  auto& not_a_date = static_cast<Misfits*>(sqlite3_user_data(context))->date;
  constexpr std::size_t julian_digits = 7;
  const bool is_julian = is_decimal(text) && text.substr(0, text.find('.')).size() <= julian_digits;
  if (!not_a_date && !text.empty() && !is_julian && text.find(':') != 2 && text != "now") {
    not_a_date = utf8::prefix(text, shown_bytes);
  }
}

void to_epoch_seconds(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
  sqlite3_result_value(context, arguments[0]);
  if (const auto moment = read_time(text_of(arguments[0]).value_or(""))) {
    const auto [seconds, nanoseconds] = moment->instant();
    set_result(context, static_cast<double>(seconds.time_since_epoch().count()) + (nanoseconds / 1e9));
  }
}

/// SQL's true is 1, and its 2.5 is JSON's 2.50.
bool spells(std::string_view text, json::Value element) {
  if (element.is_string()) {
    return element.is(text);
  }
  const bool is_fraction = element.is_number() && contains(element.raw(), ".");
  return element.raw() == text || (element.is_true() && text == "1") || (element.is_false() && text == "0") ||
         (is_fraction && is_decimal(text) && to_real(text) == to_real(element.raw()));
}

void find_element(sqlite3_context* context, int count, sqlite3_value** arguments) {
  if (count == 0) {
    return;
  }
  const auto array =
      json::Document::parse(std::string(text_of(arguments[0]).value_or(""))).value_or(json::Document());
  for (sqlite3_value* wanted : std::span(arguments, count).subspan(1)) {
    const std::string_view text = text_of(wanted).value_or("");
    if (std::ranges::any_of(array.root(), [&](json::Value element) { return spells(text, element); })) {
      sqlite3_result_value(context, wanted);
      return;
    }
  }
  sqlite3_result_value(context, arguments[0]);
}

template <auto Change>
void change_case(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
  if (const auto text = text_of(arguments[0])) {
    set_result(context, Change(*text));
  }
}

/// SQLite's own ignores case only in ASCII.
void like(sqlite3_context* context, int count, sqlite3_value** arguments) {
  // Matching is not interrupted, and its time grows with the pattern.
  constexpr std::size_t longest_pattern = 1000;
  const auto pattern = text_of(arguments[0]);
  const auto text = text_of(arguments[1]);
  const std::string_view escape = count > 2 ? text_of(arguments[2]).value_or("") : "";
  if (count > 2 && (escape.size() != 1 || is_alnum(escape[0]) || contains("%_", escape))) {
    sqlite3_result_error(context, R"(escape takes one punctuation mark other than % and _, such as '\')", -1);
  } else if (pattern && pattern->size() > longest_pattern) {
    sqlite3_result_error(context, "the pattern of like is too long; use instr() or regexp", -1);
  } else if (pattern && text) {
    const auto matches = [&](const char* wanted, const char* found) {
      return sqlite3_strlike(wanted, found, escape.empty() ? 0 : escape[0]) == 0;
    };
    const bool is_ascii = utf8::length(*pattern) == pattern->size();
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): SQLite ends its texts with a zero.
    const bool is_like = is_ascii ? matches(pattern->data(), text->data())
                                  : matches(utf8::upper(*pattern).c_str(), utf8::upper(*text).c_str());
    sqlite3_result_int(context, is_like ? 1 : 0);
  }
}

int compare_in_any_case(std::string_view a, std::string_view b) {
  return utf8::lower(a).compare(utf8::lower(b));
}

/// Calls `use` with the compiled pattern and the text, unless one is null. SQLite keeps a constant pattern.
template <class Use>
void with_pattern(sqlite3_context* context, sqlite3_value** arguments, int pattern_index, Use use) {
  std::unique_ptr<RE2> fresh;
  const auto* pattern = static_cast<const RE2*>(sqlite3_get_auxdata(context, pattern_index));
  if (pattern == nullptr) {
    const auto source = text_of(arguments[pattern_index]);
    if (!source) {
      return;
    }
    fresh = std::make_unique<RE2>(*source, RE2::Quiet);
    pattern = fresh.get();
  }
  if (!pattern->ok()) {
    const std::string message =
        fmt::format("bad pattern: {} (RE2 has no lookaround or backreferences)", pattern->error());
    sqlite3_result_error(context, message.c_str(), -1);
    return;
  }
  if (const auto text = text_of(arguments[1 - pattern_index])) {
    use(*pattern, *text);
  }
  if (fresh) {
    sqlite3_set_auxdata(context, pattern_index, fresh.release(),
                        [](void* kept) { delete static_cast<RE2*>(kept); });
  }
}

void regexp(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
  with_pattern(context, arguments, 0, [&](const RE2& pattern, std::string_view text) {
    sqlite3_result_int(context, RE2::PartialMatch(text, pattern) ? 1 : 0);
  });
}

void regexp_extract(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
  with_pattern(context, arguments, 1, [&](const RE2& pattern, std::string_view text) {
    std::array<re2::StringPiece, 2> groups;
    const int wanted = std::min(pattern.NumberOfCapturingGroups(), 1);
    if (pattern.Match(text, 0, text.size(), RE2::UNANCHORED, groups.data(), wanted + 1) &&
        groups[wanted].data() != nullptr) {
      set_result(context, std::string_view(groups[wanted].data(), groups[wanted].size()));
    }
  });
}

/// The numbers so far, as bytes in memory that the query's allowance counts.
struct Percentile {
  sqlite3_str* numbers;
  double percent;
};

void add_to_percentile(sqlite3_context* context, int count, sqlite3_value** arguments) {
  auto* state = static_cast<Percentile*>(sqlite3_aggregate_context(context, sizeof(Percentile)));
  if (state == nullptr) {
    sqlite3_result_error_nomem(context);
    return;
  }
  state->percent = count > 1 ? sqlite3_value_double(arguments[1]) : 50;
  if (state->percent < 0 || state->percent > 100) {
    sqlite3_result_error(context, "percentile takes a percent from 0 to 100", -1);
  } else if (const int type = sqlite3_value_numeric_type(arguments[0]);
             type == SQLITE_INTEGER || type == SQLITE_FLOAT) {
    const double number = sqlite3_value_double(arguments[0]);
    state->numbers = state->numbers != nullptr ? state->numbers : sqlite3_str_new(nullptr);
    sqlite3_str_append(state->numbers, reinterpret_cast<const char*>(&number), sizeof number);
    if (sqlite3_str_errcode(state->numbers) != SQLITE_OK) {
      sqlite3_result_error_nomem(context);
    }
  }
}

void finish_percentile(sqlite3_context* context) {
  const auto* state = static_cast<Percentile*>(sqlite3_aggregate_context(context, 0));
  if (state == nullptr) {
    return;
  }
  const std::size_t size = sqlite3_str_length(state->numbers) / sizeof(double);
  const std::unique_ptr<char, decltype(&sqlite3_free)> bytes(sqlite3_str_finish(state->numbers),
                                                             sqlite3_free);
  if (size > 0 && state->percent >= 0 && state->percent <= 100) {
    const std::span numbers(reinterpret_cast<double*>(bytes.get()), size);
    std::ranges::sort(numbers);
    const double rank = state->percent / 100 * static_cast<double>(size - 1);
    const auto below = static_cast<std::size_t>(rank);
    sqlite3_result_double(
        context, std::lerp(numbers[below], numbers[std::min(below + 1, size - 1)], rank - std::floor(rank)));
  }
}

template <auto Compare>
int collate(void* /*data*/, int a_size, const void* a, int b_size, const void* b) {
  return Compare(std::string_view(static_cast<const char*>(a), a_size),
                 std::string_view(static_cast<const char*>(b), b_size));
}

}  // namespace

void add_functions(sqlite3* connection, Misfits& misfits) {
  const auto add = [&](std::string_view name, int arguments, auto function) {
    sqlite3_create_function(connection, std::string(name).c_str(), arguments,
                            SQLITE_UTF8 | SQLITE_DETERMINISTIC, &misfits, function, nullptr, nullptr);
  };
  add(number_or_null, 1, to_number<false>);
  add(number_or_text, 1, to_number<true>);
  add(element_among, -1, find_element);
  add(zoned_time, 1, to_time<true>);
  add(clock_time, 1, to_time<false>);
  add(epoch_seconds, 1, to_epoch_seconds);
  add("lower", 1, change_case<utf8::lower>);
  add("upper", 1, change_case<utf8::upper>);
  add("like", 2, like);
  add("like", 3, like);
  add("regexp", 2, regexp);
  add("regexp_extract", 2, regexp_extract);
  for (const auto& [name, arguments] : {std::pair("median", 1), std::pair("percentile", 2)}) {
    sqlite3_create_function(connection, name, arguments, SQLITE_UTF8, nullptr, nullptr, add_to_percentile,
                            finish_percentile);
  }
  const auto add_collation = [&](std::string_view name, auto function) {
    sqlite3_create_collation(connection, std::string(name).c_str(), SQLITE_UTF8, nullptr, function);
  };
  add_collation(by_number, collate<compare_by_number>);
  add_collation(by_time, collate<compare_by_time>);
  add_collation(by_version, collate<compare_by_version>);
  add_collation("nocase", collate<compare_in_any_case>);
}

void set_result(sqlite3_context* context, const Datum& value) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) {
    sqlite3_result_int64(context, *integer);
  } else if (const auto* real = std::get_if<double>(&value)) {
    sqlite3_result_double(context, *real);
  } else if (const auto* text = std::get_if<std::string_view>(&value)) {
    sqlite3_result_text64(context, text->data(), text->size(), SQLITE_TRANSIENT, SQLITE_UTF8);
  }
}

}  // namespace weir::results::sql
