#include "weir/gateway/merged_list.hpp"

#include <set>

#include "weir/async/wait.hpp"
#include "weir/catalog/names.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::gateway {
namespace {

using upstream::ListKind;

/// After this, a server that hangs is listed as it last was.
constexpr async::Duration patience = std::chrono::seconds(10);

std::string_view key_of(const ListKind& kind) {
  if (kind.member == upstream::prompt_list.member) {
    return "name";
  }
  return kind.member == upstream::template_list.member ? "uriTemplate" : "uri";
}

async::Task<> update(const Context& context, const ListKind& kind, bool fresh) {
  co_await context.fleet.listed();
  std::vector<async::Task<>> fetches;
  for (const auto& server : context.fleet.servers()) {
    const upstream::Listing& listing = server->listing();
    if (listing.greeting && listing.greeting->capabilities[kind.capability] &&
        (!listing.list(kind).root() || (fresh && server->is_running()))) {
      fetches.push_back(server->refresh(kind));
    }
  }
  co_await async::wait_for(context.services.loop, async::start_all(context.services.loop, std::move(fetches)),
                           patience);
}

}  // namespace

std::string qualified_prefix(const std::string& server) {
  return fmt::format("weir:{}:", catalog::exposed_name({}, server, {.single_server = true}));
}

async::Task<std::vector<ListEntry>> merged_list(const Context& context, ListKind kind, bool fresh) {
  co_await update(context, kind, fresh);
  const catalog::Options& naming = context.services.config.catalog;
  const bool is_named = key_of(kind) == "name";
  std::vector<ListEntry> entries;
  std::set<std::string> taken;
  for (const auto& server : context.fleet.servers()) {
    const json::Document list = server->listing().list(kind);
    for (const json::Value item : list.root()) {
      std::string original = item[key_of(kind)].string();
      std::string exposed = is_named ? catalog::exposed_name(server->name(), original, naming) : original;
      if (!taken.insert(exposed).second) {
        exposed = is_named ? catalog::distinct_name(server->name(), original, naming)
                           : qualified_prefix(server->name()) + original;
      }
      entries.push_back({server, list.part(item), std::move(original), std::move(exposed)});
    }
  }
  co_return entries;
}

protocol::Reply page_of(const std::vector<ListEntry>& entries, const ListKind& kind, json::Value cursor,
                        const results::Budget& budget) {
  const auto start = cursor.is_string()
                         ? json::Document::parse(cursor.string()).value_or(json::Document()).root().integer()
                         : 0;
  if (!start || *start < 0) {
    return protocol::Reply::error(protocol::ErrorCode::invalid_params,
                                  fmt::format("{} did not give this cursor", kind.method));
  }
  json::Array page;
  std::size_t bytes = 0;
  std::size_t cost = 0;
  auto next = static_cast<std::size_t>(*start);
  for (; next < entries.size(); ++next) {
    std::string item =
        json::Object(entries[next].item.root()).set(key_of(kind), entries[next].exposed).text();
    bytes += item.size() + 1;
    cost += tokens::count(item) + 1;
    if (!page.empty() && (bytes > budget.bytes || cost > budget.tokens)) {
      break;
    }
    page.add(json::Raw{std::move(item)});
  }
  json::Object result;
  result.add(kind.member, page);
  return protocol::Reply::result(next < entries.size() ? result.add("nextCursor", std::to_string(next))
                                                       : result);
}

}  // namespace weir::gateway
