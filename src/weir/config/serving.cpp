#include "weir/config/serving.hpp"

#include "weir/config/section.hpp"
#include "weir/config/variables.hpp"

namespace weir::config {

void read_serving(Section& section, Serving& serving) {
  assign(serving.listen, section.text("listen"));
  assign(serving.public_url, section.text("public_url"));
  assign(serving.allowed_hosts, section.list("allowed_hosts"));
  assign(serving.allowed_origins, section.list("allowed_origins"));
  for (const auto& [caller, written] : section.text_table("tokens")) {
    const auto token = expand(written, Spelling::common, section.file());
    serving.tokens[caller] = token.value_or("");
    if (!token) {
      serving.problem = fmt::format("the token of '{}': {}", caller, token.error().message);
    }
  }
  section.table("jwt", [&](Section& jwt) {
    assign(serving.jwt.issuer, jwt.text("issuer"));
    assign(serving.jwt.audience, jwt.text("audience"));
    assign(serving.jwt.jwks_url, jwt.text("jwks_url"));
    assign(serving.jwt.scopes, jwt.list("scopes"));
    if (serving.jwt.issuer.empty() || serving.jwt.audience.empty()) {
      jwt.reject("needs issuer and audience");
    }
  });
  if (const auto megabytes = section.number("max_body_mb", 1, 256)) {
    serving.max_body_bytes = *megabytes << 20U;
  }
  assign(serving.max_connections, section.number("max_connections", 1));
  assign(serving.max_sessions, section.number("max_sessions", 1));
  assign(serving.max_callers, section.number("max_callers", 1));
  assign(serving.idle_limit, section.number("idle_seconds", 1));
  assign(serving.drain_limit, section.number("drain_seconds", 0));
}

}  // namespace weir::config
