#include "weir/results/records/steps.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "weir/base/text.hpp"

namespace weir::results::records {
namespace {

constexpr std::int64_t open_end = std::numeric_limits<std::int64_t>::max();

void append_in_quotes(std::string& path, std::string_view text) {
  path += '\'';
  for (const char c : text) {
    if (c == '\'' || c == '\\') {
      path += '\\';
    }
    path += c;
  }
  path += '\'';
}

/// At the start of a path, some plain keys would read as something else.
bool needs_quotes(std::string_view key, bool at_start) {
  return key.empty() || key.find_first_of(".[]") != std::string_view::npos ||
         (at_start && (key == key_field || key == value_field || key == "$"));
}

void append_member(std::string& path, std::string_view key) {
  if (needs_quotes(key, path.empty())) {
    path += quoted_member(key);
  } else {
    path += path.empty() ? "" : ".";
    path += key;
  }
}

void append_operand(std::string& path, std::string_view text) {
  if (!text.empty() &&
      std::ranges::all_of(text, [](char c) { return is_alnum(c) || c == '_' || c == '-'; })) {
    path += text;
  } else {
    append_in_quotes(path, text);
  }
}

class Parser {
public:
  explicit Parser(std::string_view path) : rest_(path) {}

  Result<std::vector<Step>> parse() {
    if (rest_ == "$" || rest_.starts_with("$.") || rest_.starts_with("$[")) {
      rest_.remove_prefix(1);
    }
    std::vector<Step> steps;
    while (!rest_.empty()) {
      if (steps.size() > json::max_depth) {
        return fail("it has more than {} steps", json::max_depth);
      }
      if (skip('[')) {
        auto step = bracketed();
        if (!step || !skip(']')) {
          return fail("brackets hold nothing, an index, a slice (2:5), a quoted key or key=value");
        }
        steps.push_back(std::move(*step));
      } else if (rest_.front() == ']') {
        return fail("a ] has no [");
      } else if (!skip('.')) {
        steps.push_back({.key = std::string(until(".[]"))});
      }
    }
    return steps;
  }

private:
  bool skip(char c) {
    const bool found = rest_.starts_with(c);
    rest_.remove_prefix(found ? 1 : 0);
    return found;
  }

  std::string_view until(std::string_view stops) {
    const std::string_view text = rest_.substr(0, rest_.find_first_of(stops));
    rest_.remove_prefix(text.size());
    return text;
  }

  bool at_quote() const { return rest_.starts_with('\'') || rest_.starts_with('"'); }

  /// A quote that is not closed takes the closing bracket too, which the caller then misses.
  std::string operand(std::string_view stops) {
    if (!at_quote()) {
      return std::string(trim(until(stops)));
    }
    const char quote = rest_.front();
    rest_.remove_prefix(1);
    std::string text;
    while (!rest_.empty() && !skip(quote)) {
      if (rest_.size() > 1) {
        skip('\\');
      }
      text += rest_.front();
      rest_.remove_prefix(1);
    }
    return text;
  }

  std::optional<Step> bracketed() {
    const bool quoted = at_quote();
    std::string text = operand("=]");
    if (skip('=')) {
      skip('=');
      return Step{.kind = Step::Kind::match, .key = std::move(text), .text = operand("]")};
    }
    if (quoted) {
      return Step{.key = std::move(text)};
    }
    if (text.empty() || text == "*") {
      return Step{.kind = Step::Kind::each};
    }
    return positions(text);
  }

  static std::optional<Step> positions(std::string_view text) {
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos) {
      const auto index = read_integer(text);
      return index ? std::optional(Step{.kind = Step::Kind::index, .first = *index}) : std::nullopt;
    }
    const auto first = colon == 0 ? 0 : read_integer(trim(text.substr(0, colon)));
    const auto last = colon + 1 == text.size() ? open_end : read_integer(trim(text.substr(colon + 1)));
    if (!first || !last) {
      return std::nullopt;
    }
    return Step{.kind = Step::Kind::slice, .first = *first, .last = *last};
  }

  std::string_view rest_;
};

template <class Values>
std::int64_t from_start(std::int64_t position, const Values& values) {
  return position < 0 ? position + static_cast<std::int64_t>(values.size()) : position;
}

template <class Values>
auto first_match(const Values& values, const Step& step) {
  return std::find_if(values.begin(), values.end(), [&](json::Value element) {
    const json::Value value = element[step.key];
    return value && (value.is_string() ? value.is(step.text) : value.raw() == step.text);
  });
}

}  // namespace

void append_step(std::string& path, const Step& step) {
  switch (step.kind) {
    case Step::Kind::member:
      append_member(path, step.key);
      break;
    case Step::Kind::each:
      path += "[]";
      break;
    case Step::Kind::index:
      path += fmt::format("[{}]", step.first);
      break;
    case Step::Kind::slice:
      path += fmt::format("[{}:{}]", step.first, step.last == open_end ? "" : std::to_string(step.last));
      break;
    case Step::Kind::match:
      path += '[';
      append_operand(path, step.key);
      path += '=';
      append_operand(path, step.text);
      path += ']';
      break;
    case Step::Kind::own_key:
      path += key_field;
      break;
  }
}

std::string member_path(std::string path, std::string_view key) {
  append_member(path, key);
  return path;
}

std::string quoted_member(std::string_view key) {
  std::string text = "[";
  append_in_quotes(text, key);
  return text += ']';
}

Result<std::vector<Step>> parse_steps(std::string_view path) {
  return Parser(path).parse();
}

std::string spell(std::span<const Step> steps) {
  std::string path;
  for (const Step& step : steps) {
    append_step(path, step);
  }
  return path;
}

json::Value take(json::Value from, const Step& step) {
  switch (step.kind) {
    case Step::Kind::member:
      return from[step.key];
    case Step::Kind::index: {
      const std::int64_t index = from_start(step.first, from);
      return index < 0 ? json::Value() : from.at(index);
    }
    case Step::Kind::match: {
      const auto found = first_match(from, step);
      return from.is_array() && found != from.end() ? *found : json::Value();
    }
    default:
      return {};
  }
}

void take_all(json::Value from, const Step& step, std::vector<json::Value>& values) {
  if (!spreads(step)) {
    if (const json::Value value = take(from, step)) {
      values.push_back(value);
    }
  } else if (from.is_array()) {
    const std::vector<json::Value> elements(from.begin(), from.end());
    const std::span<const json::Value> chosen = choose(elements, step);
    values.insert(values.end(), chosen.begin(), chosen.end());
  }
}

std::span<const json::Value> choose(std::span<const json::Value> values, const Step& step) {
  if (step.kind == Step::Kind::each) {
    return values;
  }
  const std::int64_t size = std::ssize(values);
  std::int64_t first = step.kind == Step::Kind::match ? first_match(values, step) - values.begin()
                                                      : from_start(step.first, values);
  const std::int64_t last =
      step.kind == Step::Kind::slice ? from_start(step.last, values) : std::min(first, size) + 1;
  first = std::clamp<std::int64_t>(first, 0, size);
  return values.subspan(first, std::clamp(last, first, size) - first);
}

std::optional<std::int64_t> read_integer(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace weir::results::records
