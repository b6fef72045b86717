// What a server says when it wants a login: the Bearer challenge of RFC 6750. Pure.
#pragma once

#include <string>
#include <string_view>

#include "weir/transport/http/client.hpp"

namespace weir::transport::oauth {

struct Challenge {
  bool wants_more_scope() const { return error == "insufficient_scope"; }
  bool operator==(const Challenge&) const = default;

  std::string error;
  std::string scope;
  std::string resource_metadata;
};

/// From a WWW-Authenticate header, which may list other schemes too. Empty if it has no Bearer challenge.
Challenge parse_challenge(std::string_view header);
Challenge challenge_of(const http::Head& response);

/// A 401, or a 403 for too little scope.
bool asks_for_login(const http::Head& response);

/// Both lists of scopes, in order, with none twice.
std::string scope_union(std::string_view first, std::string_view second);
bool scope_covers(std::string_view held, std::string_view wanted);

}  // namespace weir::transport::oauth
