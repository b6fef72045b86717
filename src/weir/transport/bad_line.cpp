#include "weir/transport/bad_line.hpp"

#include <algorithm>
#include <charconv>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"

namespace weir::transport {
namespace {

/// The value of "id" in a run of scalar members.
std::string id_among(std::string_view members) {
  for (const std::string_view member : split(members, ',')) {
    const auto parsed = json::Document::parse(fmt::format("{{{}}}", member));
    if (parsed && ((*parsed)["id"].is_number() || (*parsed)["id"].is_string())) {
      return std::string((*parsed)["id"].raw());
    }
  }
  return {};
}

std::string salvage_id(std::string_view line) {
  std::string_view first = line.substr(0, end_bytes);
  std::string_view last = last_bytes(line);
  if (!contains(first, "\"jsonrpc\"") && !contains(last, "\"jsonrpc\"")) {
    return {};
  }
  first.remove_prefix(first.find('{') + 1);
  if (std::string id = id_among(first.substr(0, first.find_first_of("{[}")));
      !id.empty() || !last.ends_with('}')) {
    return id;
  }
  last.remove_suffix(1);
  return id_among(last.substr(last.find_last_of("{]}") + 1));
}

}  // namespace

std::string_view last_bytes(std::string_view text) {
  return text.substr(text.size() - std::min(text.size(), end_bytes));
}

BadLine BadLine::of(std::string_view line, std::string cause) {
  line = trim(line);
  return {std::move(cause), std::string(utf8::prefix(line, end_bytes)), salvage_id(line)};
}

std::optional<RequestId> BadLine::answered_request() const {
  RequestId request = 0;
  const bool is_reply = !contains(excerpt, R"("method")") &&
                        std::from_chars(id.data(), id.data() + id.size(), request).ec == std::errc();
  return is_reply ? std::optional(request) : std::nullopt;
}

}  // namespace weir::transport
