#include "weir/results/sql/column.hpp"

#include <algorithm>
#include <cmath>

#include <sqlite3.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/results/formats/cell.hpp"
#include "weir/results/records/name.hpp"
#include "weir/results/sql/decimal.hpp"
#include "weir/results/sql/moment.hpp"
#include "weir/results/sql/version.hpp"

namespace weir::results::sql {
namespace {

template <class T>
std::uint32_t hash_bytes(const T& value) {
  return static_cast<std::uint32_t>(
      std::hash<std::string_view>()({reinterpret_cast<const char*>(&value), sizeof value}));
}

/// The same for 5, 5.0 and '5', and in a column of moments for every spelling of one.
std::uint32_t hash_of(Datum value, Column::Type type) {
  if (const auto* text = std::get_if<std::string_view>(&value)) {
    if (const auto moment = type == Column::Type::moment ? read_moment(*text) : std::nullopt) {
      return hash_bytes(moment->instant().first);
    }
    const std::string_view digits = trim(*text);
    if (!is_decimal(digits) || is_huge_integer(digits)) {
      return static_cast<std::uint32_t>(std::hash<std::string_view>()(*text));
    }
    const auto integer = to_integer(digits);
    value = integer ? Datum(*integer) : Datum(to_real(digits));
  }
  if (const auto* real = std::get_if<double>(&value)) {
    const bool is_whole = std::abs(*real) < 0x1p63 && *real == std::trunc(*real);
    return is_whole ? hash_bytes(static_cast<std::int64_t>(*real)) : hash_bytes(*real);
  }
  const auto* integer = std::get_if<std::int64_t>(&value);
  return integer != nullptr ? hash_bytes(*integer) : 0;
}

void count_number(Profile& profile, std::string_view digits) {
  constexpr std::size_t exact_in_a_double = 15;
  ++profile.numbers;
  if (!std::ranges::all_of(digits.substr(1), is_digit)) {
    ++profile.reals;
  } else if (digits.size() > exact_in_a_double) {
    ++(is_huge_integer(digits) ? profile.huge_integers : profile.long_integers);
  }
}

void count_string(Profile& profile, std::string_view text) {
  if (profile.moments == profile.strings && (text.empty() || read_moment(text))) {
    ++profile.moments;
    profile.clocks += contains(text, ":") ? 1 : 0;
  }
  if (profile.strings++ == 0 && !formats::is_iso_date(text) && formats::is_date(text)) {
    profile.odd_date = text;
  }
  if (!is_decimal(text)) {
    profile.versions += is_version(text) ? 1 : 0;
    return;
  }
  ++profile.decimal_strings;
  const std::string_view fraction = text.substr(std::min(text.find('.'), text.size()));
  profile.tenths += fraction.size() == 2 ? 1 : 0;
  profile.round_hundredths += fraction.size() == 3 && fraction[1] != '0' && fraction[2] == '0' ? 1 : 0;
}

/// `1.10` alone could be a decimal, and `1.2.10` a date, so there the name decides.
bool holds_versions(const Profile& has, const records::Name& name) {
  if (has.containers + has.booleans > 0) {
    return false;
  }
  if (records::is_one_of(name.last(), "version ver 版本") && !name.has_word("per by since")) {
    return has.reals > 0 || has.moments < has.strings;
  }
  return has.versions > 0 && has.odd_date.empty() && has.versions * 4 >= has.strings + has.numbers;
}

Column::Type type_for(const Profile& has) {
  using Type = Column::Type;
  const std::size_t decimals = has.numbers + has.decimal_strings;
  // As text, with its collation, a number of any length is exact.
  if (has.huge_integers > 0 ||
      (has.decimal_strings > 0 && (has.numbers > 0 || decimals * 2 >= has.strings))) {
    return Type::number_text;
  }
  if (has.containers > 0 && has.strings + has.numbers + has.booleans == 0) {
    return has.nested == 0 ? Type::list : Type::json;
  }
  if (has.containers > 0 || (has.strings > 0) == (has.numbers + has.booleans > 0)) {
    return Type::any;
  }
  if (has.strings > 0) {
    return has.moments == has.strings ? Type::moment : Type::text;
  }
  if (has.numbers == 0) {
    return Type::boolean;
  }
  return has.reals > 0 && has.long_integers == 0 ? Type::real : Type::integer;
}

}  // namespace

Datum datum_of(sqlite3_value* value) {
  switch (sqlite3_value_type(value)) {
    case SQLITE_NULL:
      return {};
    case SQLITE_INTEGER:
      return std::int64_t{sqlite3_value_int64(value)};
    case SQLITE_FLOAT:
      return sqlite3_value_double(value);
    default:
      const auto* bytes = static_cast<const char*>(sqlite3_value_blob(value));
      return bytes != nullptr ? std::string_view(bytes, sqlite3_value_bytes(value)) : "";
  }
}

Datum Column::datum(const Cell& cell) const {
  if (cell.kind == json::Kind::null) {
    return {};
  }
  if (cell.kind == json::Kind::boolean) {
    return std::int64_t{cell.text == "true"};
  }
  if (cell.kind != json::Kind::number || type_ == Type::number_text || type_ == Type::version ||
      is_huge_integer(cell.text)) {
    return cell.text;
  }
  const auto integer = type_ == Type::real ? std::nullopt : to_integer(cell.text);
  return integer ? Datum(*integer) : Datum(to_real(cell.text));
}

const Profile& Column::profile() {
  if (profile_) {
    return *profile_;
  }
  Profile& profile = profile_.emplace();
  std::string scratch;
  for (std::size_t row = 0, size = rows_.size(); row < size; ++row) {
    const Cell found = cell(row, scratch);
    if (found.kind == json::Kind::number) {
      count_number(profile, found.text);
    } else if (found.kind == json::Kind::string) {
      count_string(profile, found.text);
    } else if (found.kind == json::Kind::null) {
      ++profile.nulls;
    } else {
      ++(found.kind == json::Kind::boolean ? profile.booleans : profile.containers);
      profile.nested += contains(found.text.substr(0, 2), "{") || found.text.starts_with("[[") ? 1 : 0;
    }
  }
  return profile;
}

std::optional<std::string> Column::other_case_of(std::string_view text) const {
  const std::string lowered = utf8::lower(text);
  std::optional<std::string> other;
  std::string scratch;
  for (std::size_t row = 0, size = rows_.size(); row < size; ++row) {
    const std::string_view found = cell(row, scratch).text;
    if (found == text) {
      return std::nullopt;
    }
    if (!other && found.size() == text.size() && utf8::lower(found) == lowered) {
      other = found;
    }
  }
  return other;
}

void Column::choose_type() {
  type_ = holds_versions(profile(), records::Name(name())) ? Type::version : type_for(profile());
}

std::string Column::declaration() const {
  // After SQLite cuts HIDDEN from a type, it takes the type's last six bytes for the collation's name.
  static_assert(by_number.size() == 6 && by_time.size() == 6 && by_version.size() == 6);
  const auto collated = [](std::string_view name) { return fmt::format("TEXT {0} COLLATE {0}", name); };
  switch (type_) {
    case Type::boolean:
    case Type::integer:
      return "INTEGER";
    case Type::real:
      return "REAL";
    case Type::text:
      return "TEXT";
    case Type::number_text:
      return collated(by_number);
    case Type::moment:
      return collated(by_time);
    case Type::version:
      return collated(by_version);
    case Type::any:
    case Type::list:
    case Type::json:
      break;
  }
  return "BLOB";
}

std::optional<std::span<const Column::Entry>> Column::rows_like(const Datum& value, Allowance& allowance) {
  if (std::holds_alternative<std::monostate>(value)) {
    return std::span<const Entry>();
  }
  if (!index_) {
    if (!allowance.take_memory(static_cast<std::int64_t>(rows_.size() * sizeof(Entry)))) {
      return std::nullopt;
    }
    index_.emplace().reserve(rows_.size());
    std::string scratch;
    for (std::uint32_t row = 0; row < rows_.size(); ++row) {
      index_->push_back({.hash = hash_of(datum(cell(row, scratch)), type_), .row = row});
    }
    std::ranges::sort(*index_);
  }
  return std::ranges::equal_range(*index_, hash_of(value, type_), {}, &Entry::hash);
}

}  // namespace weir::results::sql
