// The edge for revision 2026-07-28: no handshake, so each message carries what the handshake used to.
#pragma once

#include <string_view>

#include "weir/protocol/client.hpp"
#include "weir/protocol/message.hpp"

namespace weir::protocol::modern {

constexpr std::string_view version_key = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view subscription_key = "io.modelcontextprotocol/subscriptionId";
constexpr std::string_view tasks_extension = "io.modelcontextprotocol/tasks";
constexpr std::string_view apps_extension = "io.modelcontextprotocol/ui";

/// Whether a request is meant as a modern one, however well formed.
bool claims(std::string_view method, json::Value params);
/// Whether this revision dropped the method.
bool removed(std::string_view method);
/// Whether the method may be answered with `input_required`.
bool may_ask_for_input(std::string_view method);

// Facing a host.

/// The error is the reply to send.
tl::expected<Client, Reply> read_client(const json::Document& params);
json::Document without_client(json::Value params);
Reply discovery(const Greeting& greeting);
/// Adds what the revision requires and older servers do not send.
Reply for_host(std::string_view method, Reply reply);

// Facing a server.

json::Document with_client(json::Value params, const Client& client);
/// Nothing unless `result` is a discovery that offers this revision.
std::optional<Greeting> read_greeting(const json::Document& result);
/// Whether only a modern server would send this error.
bool is_own_error(const Reply& reply);

}  // namespace weir::protocol::modern
