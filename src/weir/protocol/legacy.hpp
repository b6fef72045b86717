// The edge for the four revisions that open with `initialize`.
#pragma once

#include <optional>
#include <string_view>

#include "weir/protocol/client.hpp"
#include "weir/protocol/message.hpp"

namespace weir::protocol::legacy {

/// The entry of `legacy_revisions` with this text.
std::optional<std::string_view> known_revision(std::string_view revision);

// Facing a host.

/// From the params of `initialize`. A revision that weir does not know becomes the newest legacy one.
Client read_client(const json::Document& params);
Reply initialized(const Greeting& greeting, const Client& client);
/// Takes out or rewrites what the client's revision does not know.
Reply for_host(std::string_view method, Reply reply, const Client& client);

/// Whether legacy hosts get this tool's structured output under `result`, since they take only objects.
bool wraps_output(json::Value tool);
Reply wrap_output(const Reply& call_result);

// Facing a server.

json::Document initialize_params(const Client& client);
Greeting read_greeting(const json::Document& result);

}  // namespace weir::protocol::legacy
