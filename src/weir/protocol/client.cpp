#include "weir/protocol/client.hpp"

#include <algorithm>

#include "weir/json/build.hpp"

namespace weir::protocol {
namespace {

constexpr std::array<std::string_view, 8> log_levels = {"debug", "info",     "notice", "warning",
                                                        "error", "critical", "alert",  "emergency"};

auto severity(std::string_view level) {
  return std::ranges::find(log_levels, level);
}

}  // namespace

bool is_log_level(json::Value level) {
  return severity(level.escaped()) != log_levels.end();
}

bool Client::wants_log(json::Value level) const {
  return log_level.empty() ? era() == Era::legacy : severity(level.escaped()) >= severity(log_level);
}

bool Client::can_answer(std::string_view method, json::Value params) const {
  if (method == "elicitation/create") {
    const json::Value modes = capabilities["elicitation"];
    // A declaration that names no mode means forms.
    return params["mode"].is("url") ? bool(modes["url"]) : modes && (modes["form"] || !modes["url"]);
  }
  if (method == "sampling/createMessage") {
    return bool(capabilities["sampling"]);
  }
  if (method == "roots/list") {
    return bool(capabilities["roots"]);
  }
  return era() == Era::legacy;
}

json::Document own_info() {
  static const auto info = json::Object().add("name", "weir").add("version", WEIR_VERSION).document();
  return info;
}

}  // namespace weir::protocol
