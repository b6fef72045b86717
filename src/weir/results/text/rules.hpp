// Tables that sort lines into classes by pattern, in one pass over each line. Safe from many threads.
#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace weir::results::text {

/// RE2 patterns that are matched together.
class PatternSet {
public:
  explicit PatternSet(const std::vector<std::string_view>& patterns);

  /// The index of the first pattern that occurs in `line`.
  std::optional<std::size_t> first_match(std::string_view line) const;

private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

/// The first rule that matches decides; a line that none matches is of the class `Class{}`.
template <class Class>
class Rules {
public:
  struct Rule {
    Class result;
    std::string_view pattern;
  };

  Rules(std::initializer_list<Rule> rules) : rules_(rules), patterns_(patterns_of(rules)) {}

  Class classify(std::string_view line) const {
    const auto index = patterns_.first_match(line);
    return index ? rules_[*index].result : Class{};
  }

private:
  static std::vector<std::string_view> patterns_of(std::initializer_list<Rule> rules) {
    std::vector<std::string_view> patterns;
    for (const Rule& rule : rules) {
      patterns.push_back(rule.pattern);
    }
    return patterns;
  }

  std::vector<Rule> rules_;
  PatternSet patterns_;
};

}  // namespace weir::results::text
