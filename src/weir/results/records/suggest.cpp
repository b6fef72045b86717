#include "weir/results/records/suggest.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/results/records/roles.hpp"

namespace weir::results::records {
namespace {

constexpr std::size_t longest_name = 100;
constexpr std::size_t longest_list = 300;
constexpr std::size_t most_suggestions = 5;

std::string shorten(std::string_view name) {
  return std::string(utf8::prefix(name, longest_name)) + (name.size() > longest_name ? "…" : "");
}

std::string_view last_key(std::string_view name) {
  return name.substr(name.rfind('.') + 1);
}

}  // namespace

std::string cite(std::string_view name) {
  return '"' + shorten(name) + '"';
}

std::string list_briefly(std::span<const std::string> names) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (text.size() > longest_list) {
      return fmt::format("{} and {} more", text, names.size() - i);
    }
    text += (i == 0 ? "" : ", ") + shorten(names[i]);
  }
  return text;
}

std::string suggest(std::string_view wrong, std::span<const std::string> names, std::string_view kind) {
  if (names.empty()) {
    return fmt::format("there are no {}", kind);
  }
  // A right key under the wrong parent is far by spelling, and yet the likeliest mistake.
  std::vector<std::string> near = nearest(wrong, names);
  for (const std::string& name : names) {
    if (near.size() < most_suggestions && equals_ignoring_case(last_key(name), last_key(wrong)) &&
        std::ranges::find(near, name) == near.end()) {
      near.push_back(name);
    }
  }
  // So is another word for the same thing: `author` for `user`.
  const Meaning meant = meaning_of(last_key(wrong));
  for (const std::string& name :
       near.empty() && meant.weight >= 70 ? names : std::span<const std::string>()) {
    if (near.size() < most_suggestions && std::ranges::count(name, '.') <= 1) {
      const Meaning meaning = meaning_of(last_key(name));
      if (meaning.role == meant.role && meaning.weight >= 70) {
        near.push_back(name);
      }
    }
  }
  if (!near.empty()) {
    return "nearest: " + list_briefly(near);
  }
  std::vector<std::string> outer_first;
  for (const bool is_inner : {false, true}) {
    std::ranges::copy_if(names, std::back_inserter(outer_first),
                         [&](const std::string& name) { return contains(name, ".") == is_inner; });
  }
  return fmt::format("the {} are: {}", kind, list_briefly(outer_first));
}

}  // namespace weir::results::records
