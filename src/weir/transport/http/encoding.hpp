// Bytes as text for headers, forms and tokens.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace weir::transport::http {

std::string base64(std::string_view bytes);
/// With the alphabet for URLs, and no padding.
std::string base64url(std::string_view bytes);
/// Only what `base64` writes is read.
std::optional<std::string> from_base64(std::string_view text);

/// The 32 bytes of the digest.
std::string sha256(std::string_view bytes);

/// The beginning of what a peer said, safe for one line of a message.
std::string excerpt(std::string_view text);

using Form = std::vector<std::pair<std::string, std::string>>;

std::string percent_encode(std::string_view text);
/// For a query or a request's body. Fields with an empty value are left out.
std::string encode_form(const Form& form);
/// The first field of that name in a query or a form, decoded.
std::optional<std::string> form_field(std::string_view encoded, std::string_view name);

}  // namespace weir::transport::http
