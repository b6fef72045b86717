#include "weir/transport/oauth/challenge.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "weir/base/text.hpp"

namespace weir::transport::oauth {
namespace {

template <class Predicate>
std::string_view take_while(std::string_view& text, Predicate wanted) {
  const std::string_view taken = text.substr(0, std::ranges::find_if_not(text, wanted) - text.begin());
  text.remove_prefix(taken.size());
  return taken;
}

bool take(std::string_view& text, char wanted) {
  const bool found = text.starts_with(wanted);
  text.remove_prefix(found ? 1 : 0);
  return found;
}

std::string take_value(std::string_view& text) {
  if (!take(text, '"')) {
    // More than a token, since servers leave URLs and scopes unquoted.
    return std::string(take_while(text, [](char c) { return c != ',' && !is_space(c); }));
  }
  std::string value;
  while (!text.empty() && !take(text, '"')) {
    if (text.size() > 1) {
      take(text, '\\');
    }
    value += text.front();
    text.remove_prefix(1);
  }
  return value;
}

}  // namespace

Challenge parse_challenge(std::string_view header) {
  Challenge challenge;
  bool in_bearer = false;
  while (!header.empty()) {
    take_while(header, [](char c) { return !http::is_token_character(c); });
    const std::string name = to_lower(take_while(header, http::is_token_character));
    take_while(header, is_space);
    if (!take(header, '=')) {
      in_bearer = name == "bearer";
      continue;
    }
    take_while(header, is_space);
    std::string value = take_value(header);
    if (in_bearer && name == "error") {
      challenge.error = std::move(value);
    } else if (in_bearer && name == "scope") {
      challenge.scope = std::move(value);
    } else if (in_bearer && name == "resource_metadata") {
      challenge.resource_metadata = std::move(value);
    }
  }
  return challenge;
}

Challenge challenge_of(const http::Head& response) {
  return parse_challenge(http::find_header(response.headers, "WWW-Authenticate").value_or(""));
}

bool asks_for_login(const http::Head& response) {
  return response.status == 401 || (response.status == 403 && challenge_of(response).wants_more_scope());
}

std::string scope_union(std::string_view first, std::string_view second) {
  std::set<std::string_view> seen{""};
  std::vector<std::string> scopes;
  for (const std::string_view list : {first, second}) {
    for (const std::string_view scope : split(list, ' ')) {
      if (seen.insert(scope).second) {
        scopes.emplace_back(scope);
      }
    }
  }
  return join(scopes, " ");
}

bool scope_covers(std::string_view held, std::string_view wanted) {
  return scope_union(held, wanted) == scope_union(held, "");
}

}  // namespace weir::transport::oauth
