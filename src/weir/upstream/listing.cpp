#include "weir/upstream/listing.hpp"

#include <set>

#include "weir/base/log.hpp"

namespace weir::upstream {
namespace {

using namespace std::chrono_literals;
using std::chrono::system_clock;

/// A listing in another format is fetched again.
constexpr int format_version = 1;
constexpr std::size_t max_pages = 1000;
constexpr async::Duration page_limit = 60s;

}  // namespace

json::Document Listing::list(const ListKind& kind) const {
  const auto found = lists.find(kind.member);
  return found != lists.end() ? found->second : json::Document();
}

std::string encode(const Listing& listing) {
  json::Object out;
  out.add("format", format_version).add("saved", system_clock::to_time_t(listing.saved));
  if (const auto& greeting = listing.greeting) {
    out.add("modern", greeting->era == protocol::Era::modern)
        .add("info", greeting->info)
        .add("capabilities", greeting->capabilities)
        .add("instructions", greeting->instructions);
  }
  for (const auto& [member, list] : listing.lists) {
    out.add(member, list);
  }
  return out.text();
}

std::optional<Listing> decode_listing(std::string text) {
  const auto saved = json::Document::parse(std::move(text)).value_or(json::Document());
  if (saved["format"].integer() != format_version) {
    return std::nullopt;
  }
  Listing listing{.saved = system_clock::from_time_t(saved["saved"].integer().value_or(0))};
  if (saved["modern"]) {
    listing.greeting = {.era = saved["modern"].is_true() ? protocol::Era::modern : protocol::Era::legacy,
                        .info = saved.part(saved["info"]),
                        .capabilities = saved.part(saved["capabilities"]),
                        .instructions = saved["instructions"].string()};
  }
  for (const ListKind& kind : list_kinds) {
    if (saved[kind.member]) {
      listing.lists[kind.member] = saved.part(saved[kind.member]);
    }
  }
  return listing;
}

async::Task<Result<json::Document>> fetch_list(Connection& connection, protocol::Client client, ListKind kind,
                                               std::string server_name) {
  const auto exchange = std::make_shared<Exchange>(std::move(client));
  json::Array items;
  json::Object params;
  std::set<std::string> cursors;
  std::set<std::string, std::less<>> pages;
  while (true) {
    const Answer answer = co_await connection.request({std::string(kind.method), params.document()}, exchange,
                                                      {.deadline = page_limit});
    if (!answer) {
      co_return fail("{}", answer.error().message);
    }
    if (answer->is_error && !answer->has_code(protocol::ErrorCode::method_not_found)) {
      co_return fail("refused {}: {}", kind.method, answer->message());
    }
    // A server that ignores the cursor sends its first page again.
    if (const json::Value page = answer->body[kind.member];
        page.is_array() && pages.emplace(page.raw()).second) {
      for (const json::Value item : page) {
        items.add(item);
      }
    }
    const json::Value cursor = answer->body["nextCursor"];
    if (!cursor.is_string()) {
      break;
    }
    if (!cursors.insert(cursor.string()).second || cursors.size() == max_pages) {
      log("{}: {} {}, so the list may be incomplete", server_name, kind.method,
          cursors.size() == max_pages ? fmt::format("has more than {} pages", max_pages)
                                      : "repeats its cursor");
      break;
    }
    params.set("cursor", cursor);
  }
  co_return json::Document::parse(items.text());
}

}  // namespace weir::upstream
