#include "weir/catalog/names.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "weir/base/text.hpp"
#include "weir/catalog/search/words.hpp"

namespace weir::catalog {
namespace {

constexpr std::size_t longest_legal_name = 64;
constexpr std::size_t shortest_limit = 16;

bool is_legal(char c) {
  return is_alnum(c) || c == '_' || c == '-';
}

bool is_ascii(char c) {
  return static_cast<unsigned char>(c) < 0x80;
}

std::string qualified(std::string_view server, std::string_view name, const Options& options) {
  return options.single_server ? std::string(name) : fmt::format("{}_{}", server, name);
}

std::string legalized(std::string text) {
  std::erase_if(text, [](char c) { return !is_ascii(c); });
  std::ranges::replace_if(text, [](char c) { return !is_legal(c); }, '_');
  return text;
}

std::size_t limit_of(const Options& options) {
  return std::clamp(options.longest_name, shortest_limit, longest_legal_name);
}

}  // namespace

bool is_legal_name(std::string_view name) {
  return !name.empty() && name.size() <= longest_legal_name && std::ranges::all_of(name, is_legal);
}

bool is_legal_parameter(std::string name) {
  std::ranges::replace(name, '.', '_');
  return is_legal_name(name);
}

std::string exposed_name(std::string_view server, std::string_view name, const Options& options) {
  // The host may have permission rules on this name, and took it before weir stood between.
  if (options.single_server && (is_legal_name(name) || (options.keeps_names && !name.empty()))) {
    return std::string(name);
  }
  std::string whole = qualified(server, name, options);
  if (whole.empty() || whole.size() > limit_of(options) || !std::ranges::all_of(whole, is_ascii)) {
    return distinct_name(server, name, options);
  }
  return legalized(std::move(whole));
}

std::string distinct_name(std::string_view server, std::string_view name, const Options& options) {
  // Unlike std::hash, this is the same in every build.
  const search::Term hash = search::term_of(fmt::format("{}\n{}", options.single_server ? "" : server, name));
  const std::string ending = fmt::format("_{:06x}", (hash ^ (hash >> 40U)) & 0xffffffU);
  std::string stem = legalized(qualified(server, name, options));
  // The end of a long name tells it from its neighbours, so the middle goes.
  if (const std::size_t room = limit_of(options) - ending.size(); stem.size() > room) {
    stem.replace(room / 2, stem.size() - room + 1, "-");
  }
  stem.erase(stem.find_last_not_of('_') + 1);
  return (stem.empty() ? "tool" : stem) + ending;
}

}  // namespace weir::catalog
