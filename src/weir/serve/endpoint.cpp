#include "weir/serve/endpoint.hpp"

#include "weir/base/utf8.hpp"
#include "weir/protocol/modern.hpp"
#include "weir/transport/http/mcp_headers.hpp"
#include "weir/transport/parse_message.hpp"

namespace weir::serve {
namespace {

using gateway::Session;
using protocol::Era;
using protocol::ErrorCode;
using std::chrono::steady_clock;

bool is_modern(const http::Incoming& request, const json::Document& message) {
  return protocol::modern::claims(message["method"].string(), message["params"]) ||
         http::find_header(request.headers, version_header) == protocol::modern_revision;
}

/// Servers find a trace in `_meta`, whatever their transport.
json::Document with_trace(const http::Incoming& request, json::Document message) {
  if (!message["method"] || message["params"]["_meta"]["traceparent"] ||
      !http::find_header(request.headers, "traceparent")) {
    return message;
  }
  json::Document params = message.part(message["params"]);
  for (const std::string_view name : {"traceparent", "tracestate", "baggage"}) {
    if (const auto value = http::find_header(request.headers, name)) {
      params = protocol::with_meta(params.root(), name, utf8::repair(*value));
    }
  }
  return json::Object(message.root()).set("params", params).document();
}

/// The reply to a modern request that is not fit to be handled.
async::Task<std::optional<protocol::Reply>> vet(Session& session, const http::Incoming& request,
                                                json::Document message) {
  const auto mismatch = [](std::string_view why) {
    return protocol::Reply::error(ErrorCode::header_mismatch, why);
  };
  const json::Document params = message.part(message["params"]);
  const json::Value version = params["_meta"][protocol::modern::version_key];
  if (version.is_string() && http::find_header(request.headers, version_header) != version.string()) {
    co_return mismatch(fmt::format("{} must equal the version in _meta", version_header));
  }
  const auto client = protocol::modern::read_client(params);
  if (!client) {
    co_return client.error();
  }
  const std::string method = message["method"].string();
  const json::Document schema =
      method == "tools/call" ? co_await session.header_schema(*client, params) : json::Document();
  const auto agree = http::check_mirrored_headers(request.headers, method, params.root(), schema.root());
  co_return agree ? std::nullopt : std::optional(mismatch(agree.error().message));
}

async::Task<Admitted<json::Document>> read_message(async::Loop& loop, http::Exchange& exchange) {
  if (http::media_type(exchange.request().headers) != "application/json") {
    co_return refuse({415, "Content-Type must be application/json"});
  }
  auto body = co_await exchange.read_body();
  if (!body) {
    co_return refuse({400, body.error().message});
  }
  const auto parse = [&] { return json::Document::parse(*std::move(body)); };
  auto message = body->size() > transport::slow_message_bytes ? co_await loop.offload(parse) : parse();
  if (!message) {
    co_return refuse(
        {.message = "weir cannot read " + message.error().message, .code = ErrorCode::parse_error});
  }
  co_return with_trace(exchange.request(), *std::move(message));
}

}  // namespace

async::Task<Admitted<>> Endpoint::handle(std::shared_ptr<http::Exchange> exchange, Session::Options options) {
  const http::Incoming& request = exchange->request();
  if (request.method == "POST") {
    auto message = co_await read_message(gateway_.services().loop, *exchange);
    if (!message) {
      co_return refuse(message.error());
    }
    Post post{exchange, std::move(options), *std::move(message)};
    if (!is_modern(request, post.message)) {
      co_return co_await post_legacy(std::move(post));
    }
    co_await post_modern(std::move(post));
    co_return {};
  }
  const auto id = http::find_header(request.headers, session_header);
  if (!id || (request.method != "GET" && request.method != "DELETE")) {
    co_return refuse({405, "Use POST; GET and DELETE need a session", {{"Allow", "POST"}}});
  }
  const auto session = sessions_.find(request, options);
  if (!session) {
    co_return refuse(session.error());
  }
  if (request.method == "GET") {
    co_await (*session)->serve_stream(exchange);
  } else {
    sessions_.end(*id);
    exchange->reply(200);
  }
  co_return {};
}

async::Task<> Endpoint::post_modern(Post post) {
  const auto outlet = std::make_shared<PostOutlet>(std::make_shared<EventStream>(gateway_.services().loop),
                                                   post.exchange, Era::modern);
  const auto session = std::make_shared<Session>(gateway_, post.options, outlet);
  if (post.message["id"] || !post.message.root().is_object()) {
    if (const auto unfit = co_await vet(*session, post.exchange->request(), post.message)) {
      metrics_.count_refusal(400);
      const std::string text = protocol::encode_reply(protocol::id_text(post.message["id"]), *unfit);
      outlet->finish(gateway::Response{text, static_cast<int>(ErrorCode::invalid_request)});
      co_return;
    }
  }
  if (post.exchange->disconnected().is_set()) {
    co_return;
  }
  post.exchange->disconnected().then([weak = std::weak_ptr(session)](bool /*gone*/) {
    if (const auto open = weak.lock()) {
      open->close();
    }
  });
  if (post.message["method"].is("subscriptions/listen")) {
    listening_.insert(session);
  }
  co_await deliver(*session, post, outlet);
  listening_.erase(session);
}

async::Task<Admitted<>> Endpoint::post_legacy(Post post) {
  const http::Incoming& request = post.exchange->request();
  const bool is_opening = post.message["method"].is("initialize") && post.message["id"];
  const auto found = is_opening ? sessions_.open(post.options) : sessions_.find(request, post.options);
  if (!found) {
    co_return refuse(found.error());
  }
  LegacySession& legacy = **found;
  const auto [number, stream] = legacy.open_stream(request);
  const http::Headers headers =
      is_opening ? http::Headers{{std::string(session_header), legacy.id}} : http::Headers();
  const bool succeeded = co_await deliver(
      *legacy.session, post, std::make_shared<PostOutlet>(stream, post.exchange, Era::legacy, headers));
  legacy.release_stream(number);
  if (is_opening && !succeeded) {
    sessions_.end(legacy.id);
  }
  co_return {};
}

/// True unless the reply is an error.
async::Task<bool> Endpoint::deliver(Session& session, const Post& post, std::shared_ptr<PostOutlet> outlet) {
  const auto start = steady_clock::now();
  session.receive(post.message, outlet);
  const bool failed = (co_await outlet->finished).has_value();
  metrics_.count_request(post.message["method"].escaped(), failed, steady_clock::now() - start);
  co_return !failed;
}

void Endpoint::end_streams() {
  sessions_.drain();
  for (const auto& session : std::set(listening_)) {
    session->drain();
  }
}

}  // namespace weir::serve
