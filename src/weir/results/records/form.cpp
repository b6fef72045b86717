#include "weir/results/records/form.hpp"

#include <algorithm>
#include <array>

#include "weir/base/text.hpp"

namespace weir::results::records {
namespace {

/// A string's form shows in this many bytes.
constexpr std::size_t examined_bytes = 48;
constexpr std::size_t examined_samples = 3;
// In bytes. Longer values are not what such a name usually stands for.
constexpr std::size_t longest_state_code = 5;
constexpr std::size_t longest_kind = 36;

bool fits(std::string_view text, std::string_view pattern) {
  return text.size() >= pattern.size() &&
         std::equal(pattern.begin(), pattern.end(), text.begin(),
                    [](char p, char c) { return p == '9' ? is_digit(c) : p == '?' || p == c; });
}

bool is_date(std::string_view text) {
  return (text.size() < 40 && (fits(text, "9999-99-99") || fits(text, "9999/99/99"))) ||
         fits(text, "???, 99 ??? 9999") || fits(text, "??? ??? 99 99:99");
}

/// From 2001 to 2033, in seconds or a thousandth part of them, or a thousandth of that.
bool is_epoch(std::string_view number) {
  const std::size_t digits = std::min(number.find('.'), number.size());
  return number.starts_with('1') && (digits == 10 || digits == 13 || digits == 16);
}

Form form_of_string(std::string_view text) {
  if (text.starts_with("http:") || text.starts_with("https:")) {
    return Form::url;
  }
  if (text == "true" || text == "false") {
    return Form::boolean;
  }
  if (is_date(text)) {
    return Form::moment;
  }
  text = text.substr(0, examined_bytes);
  std::size_t changes = 0;
  std::size_t digits = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == ' ' || static_cast<unsigned char>(c) >= 0x80 ||
        (c == '\\' && !text.substr(i).starts_with("\\/"))) {
      return Form::prose;
    }
    digits += is_digit(c) || c == '.' ? 1 : 0;
    changes +=
        i > 0 && (is_digit(c) != is_digit(text[i - 1]) || (is_upper(c) && is_lower(text[i - 1]))) ? 1 : 0;
  }
  if (digits == text.size()) {
    return is_epoch(text) ? Form::moment : Form::number;
  }
  return text.size() >= 16 && changes * 4 >= text.size() ? Form::opaque : Form::word;
}

Form form_of_value(json::Value value) {
  switch (value.kind()) {
    case json::Kind::boolean:
      return Form::boolean;
    case json::Kind::number:
      return is_epoch(value.raw()) ? Form::moment : Form::number;
    case json::Kind::string:
      return form_of_string(value.escaped());
    default:
      return Form::container;
  }
}

bool is_dated(Role role) {
  return role == Role::when || role == Role::schedule;
}

/// In another role, at about the weight that its name gave it, up to `most`.
Meaning recast(Meaning named, Role role, int most) {
  return {role, std::min(named.weight + 6, most)};
}

Meaning reconcile_text(Meaning named, Form form, const Node& node) {
  constexpr std::size_t long_text_bytes = 100;
  const Role role = named.role;
  const bool could_be_text = role == Role::other || role == Role::identifier || role == Role::reference;
  if (form == Form::prose && could_be_text && node.mean_bytes() > long_text_bytes) {
    return {Role::text, 50};
  }
  if (role == Role::kind && form == Form::word && node.mean_bytes() > longest_kind) {
    return {Role::reference, 30};
  }
  if (is_dated(role) && std::ranges::any_of(node.first_filled, is_digit)) {
    return {role, named.weight * 3 / 4};  // As likely "3 days ago" as a date.
  }
  return role == Role::other || is_dated(role) ? recast(named, Role::other, 36) : named;
}

}  // namespace

Form form_of(const Node& node) {
  std::array<Form, examined_samples> forms{};
  const std::size_t count = std::min<std::size_t>(node.varies ? examined_samples : 1, node.sample_count);
  for (std::size_t i = 0; i < count; ++i) {
    forms[i] = form_of_value(node.samples()[i * node.sample_count / count]);
  }
  // Text is sometimes one word, or a link; names are never sentences.
  if (std::count(forms.begin(), forms.end(), Form::prose) > 0) {
    return Form::prose;
  }
  return count == examined_samples && forms[1] == forms[2] ? forms[1] : forms[0];
}

Meaning reconcile(Meaning named, Form form, const Node& node) {
  const Role role = named.role;
  switch (form) {
    case Form::boolean:
      return role == Role::state || role == Role::flag ? named : recast(named, Role::flag, 28);
    case Form::url:
      return role <= Role::title || role == Role::link || role == Role::text ? named
                                                                             : recast(named, Role::link, 8);
    case Form::moment: {
      const bool is_plainly_date = node.first_filled.find_first_of("-/ ") != std::string_view::npos;
      return is_plainly_date && !is_dated(role) && role != Role::identifier ? Meaning{Role::schedule, 40}
                                                                            : named;
    }
    case Form::number: {
      const auto is_long = [](json::Value value) { return value.raw().size() > longest_state_code; };
      if (role == Role::state && std::ranges::any_of(node.samples(), is_long)) {
        return {Role::measure, 30};
      }
      const bool is_quantity = role == Role::other || role == Role::text || role == Role::tags ||
                               (is_dated(role) && node.mean_bytes() < 8);
      return is_quantity ? recast(named, Role::measure, 44) : named;
    }
    case Form::opaque:
      if (role == Role::kind || role == Role::place) {
        return recast(named, Role::reference, 42);
      }
      if (role == Role::reference) {
        return {role,
                named.weight * 4 / 5};  // Only a call can use it, and `favour_parameters` knows which do.
      }
      return role == Role::other ? recast(named, Role::reference, 18) : named;
    default:
      return reconcile_text(named, form, node);
  }
}

bool looks_unique(const Node& node) {
  const std::span<const json::Value> samples = node.samples();
  for (std::size_t i = 1; i < samples.size(); ++i) {
    if (std::ranges::count(samples.first(i), samples[i].raw(), &json::Value::raw) > 0) {
      return false;
    }
  }
  return true;
}

bool looks_repeated(const Node& part, const Node& whole) {
  // Flags, small numbers and samples that are all alike agree by chance.
  if ((part.varies && looks_uniform(part) && !looks_uniform(whole)) || part.rows != whole.rows ||
      part.trues > 0 || part.first_filled == "false" || part.mean_bytes() < 3) {
    return false;
  }
  const auto text = [](json::Value value) { return value.is_string() ? value.escaped() : value.raw(); };
  const auto repeats = [](std::string_view a, std::string_view b) {
    constexpr std::size_t to_the_minute = 16;
    if (is_date(a) && is_date(b)) {
      return a.substr(0, to_the_minute) == b.substr(0, to_the_minute);
    }
    return equals_ignoring_case(a, b) || (a.size() > 3 && b.size() < 200 && contains(b, a));
  };
  return std::ranges::equal(part.samples(), whole.samples(), repeats, text, text);
}

bool looks_simultaneous(const Node& a, const Node& b) {
  constexpr std::size_t to_the_hour = 13;
  std::size_t close = 0;
  for (std::size_t i = 0; i < a.sample_count && a.rows == b.rows; ++i) {
    const std::string_view hour = a.samples()[i].escaped().substr(0, to_the_hour);
    close += fits(hour, "9999-99-99?99") && b.samples()[i].escaped().starts_with(hour) ? 1 : 0;
  }
  return close * 2 > a.sample_count;
}

bool looks_uniform(const Node& node) {
  return std::ranges::count(node.samples(), node.samples().front().raw(), &json::Value::raw) ==
         node.sample_count;
}

double tokens_of(Form form, std::size_t bytes) {
  const auto size = static_cast<double>(bytes);
  switch (form) {
    case Form::boolean:
      return 1;
    case Form::moment:
    case Form::opaque:
      return size / 1.7;
    case Form::number:
      return size / 2.5;
    case Form::prose:
      return size / 4;
    default:
      return size / 3.3;
  }
}

}  // namespace weir::results::records
