#include "weir/transport/http/headers.hpp"

#include <algorithm>

#include "weir/base/text.hpp"

namespace weir::transport::http {

std::optional<std::string> find_header(const Headers& headers, std::string_view name) {
  std::optional<std::string> joined;
  for (const auto& [key, value] : headers) {
    if (equals_ignoring_case(key, name)) {
      (joined ? joined->append(", ") : joined.emplace()).append(value);
    }
  }
  return joined;
}

std::string media_type(const Headers& headers) {
  const std::string type = find_header(headers, "Content-Type").value_or("");
  return to_lower(trim(std::string_view(type).substr(0, type.find_first_of(";,"))));
}

bool is_token_character(char c) {
  return is_alnum(c) || std::string_view("!#$%&'*+-.^_`|~").find(c) != std::string_view::npos;
}

bool is_token(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_token_character);
}

Result<> check_headers(const Headers& headers) {
  for (const auto& [name, value] : headers) {
    if (!is_token(name)) {
      // A name that is wrong may be a whole header, secret included.
      return fail("a header's name is empty, or has a space, a colon or another character that HTTP forbids");
    }
    if (value.find_first_of(std::string_view("\r\n\0", 3)) != std::string::npos) {
      return fail("the value of the header {} has a line break or a null byte", name);
    }
  }
  return {};
}

}  // namespace weir::transport::http
