#include "weir/config/section.hpp"

#include <algorithm>

#include "weir/base/text.hpp"

namespace weir::config {

Section::Section(const File& file, json::Value table, std::string title, std::optional<Error>& fault)
    : file_(file), table_(table), title_(std::move(title)), fault_(fault) {}

Result<> Section::read(const File& file, const Reader& reader) {
  std::optional<Error> fault;
  Section top(file, file.root(), "", fault);
  reader(top);
  top.finish();
  return fault ? fail(*fault) : Result<>();
}

std::optional<std::string> Section::text(const std::string& key) {
  const json::Value value = take(key);
  return value.is_string() ? std::optional(value.string()) : wrong(value, "a string in quotes");
}

std::optional<std::string> Section::choice(const std::string& key, const std::vector<std::string>& choices) {
  const json::Value value = take(key);
  std::string chosen = to_lower(value.string());
  return std::ranges::count(choices, chosen) > 0 ? std::optional(chosen)
                                                 : wrong(value, "one of " + join(choices, ", "));
}

std::optional<bool> Section::flag(const std::string& key) {
  const json::Value value = take(key);
  return value.kind() == json::Kind::boolean ? std::optional(value.is_true()) : wrong(value, "true or false");
}

std::optional<std::size_t> Section::number(const std::string& key, std::size_t least, std::size_t most) {
  const json::Value value = take(key);
  const auto number = value.integer();
  if (number && std::cmp_greater_equal(*number, least) && std::cmp_less_equal(*number, most)) {
    return *number;
  }
  return wrong(value, fmt::format("a whole number from {} to {}", least, most));
}

std::optional<std::vector<std::string>> Section::list(const std::string& key) {
  const json::Value value = take(key);
  if (value.is_string()) {
    return std::vector{value.string()};
  }
  if (!value.is_array() || !std::ranges::all_of(value, &json::Value::is_string)) {
    return wrong(value, R"(a list of strings, as in ["a", "b"])");
  }
  std::vector<std::string> strings;
  std::ranges::transform(value, std::back_inserter(strings), &json::Value::string);
  return strings;
}

std::map<std::string, std::string> Section::text_table(const std::string& key) {
  std::map<std::string, std::string> texts;
  table(key, [&](Section& inner) {
    for (const json::Value member : inner.table_) {
      assign(texts[member.key()], inner.text(member.key()));
    }
  });
  return texts;
}

std::map<std::string, std::vector<std::string>> Section::list_table(const std::string& key) {
  std::map<std::string, std::vector<std::string>> lists;
  table(key, [&](Section& inner) {
    for (const json::Value member : inner.table_) {
      assign(lists[member.key()], inner.list(member.key()));
    }
  });
  return lists;
}

void Section::table(const std::string& key, const Reader& reader) {
  enter(take(key), title_of(key), reader);
}

void Section::named_tables(const std::string& key, const Reader& reader) {
  table(key, [&](Section& inner) {
    for (const json::Value member : inner.table_) {
      inner.table(member.key(), reader);
    }
  });
}

void Section::table_array(const std::string& key, const Reader& reader) {
  const json::Value value = take(key);
  if (!value.is_array()) {
    wrong(value, fmt::format("a list of tables, each headed [[{}]]", title_of(key)));
    return;
  }
  for (const json::Value element : value) {
    enter(element, title_of(key), reader);
  }
}

void Section::reject(std::string_view why) {
  rejection_ = title_.empty() ? std::string(why) : fmt::format("[{}] {}", title_, why);
}

void Section::enter(json::Value table, std::string title, const Reader& reader) {
  if (table.is_object()) {
    Section inner(file_, table, std::move(title), fault_);
    reader(inner);
    inner.finish();
  } else {
    wrong(table, fmt::format("a table, headed [{}]", title));
  }
}

json::Value Section::take(const std::string& key) {
  known_.push_back(key);
  return table_[key];
}

std::nullopt_t Section::wrong(json::Value value, std::string_view expected) {
  if (value) {
    report(value, fmt::format("{} must be {}", title_of(value.key()), expected));
  }
  return std::nullopt;
}

void Section::report(json::Value where, std::string_view message) {
  if (!fault_) {
    fault_ = Error{fmt::format("{}: {}", file_.place_of(where), message)};
  }
}

std::string Section::title_of(std::string_view key) const {
  return title_.empty() ? std::string(key) : fmt::format("{}.{}", title_, key);
}

void Section::finish() {
  for (const json::Value member : table_) {
    if (std::ranges::count(known_, member.key()) == 0) {
      const auto meant = nearest(member.key(), known_, 1);
      report(member,
             fmt::format("unknown key '{}'{}; {}", member.key(), title_.empty() ? "" : " in [" + title_ + "]",
                         meant.empty() ? "the keys are " + join(known_, ", ")
                                       : "did you mean '" + meant.front() + "'?"));
    }
  }
  if (!rejection_.empty()) {
    report(table_, rejection_);
  }
}

}  // namespace weir::config
