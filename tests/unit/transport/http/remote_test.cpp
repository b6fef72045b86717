#include "weir/transport/http/remote.hpp"

#include "unit/transport/http/caller.hpp"
#include "unit/transport/http/rig.hpp"

namespace weir::transport::http {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

const std::string modern = "2026-07-28";

std::string result(RequestId id) {
  return fmt::format(R"({{"id":{},"result":{{}}}})", id);
}

/// The test plays the server, one request at a time.
class RemoteChannel : public Rig {
protected:
  const Seen& next() {
    until([&] { return mock.seen.size() > taken_; });
    return mock.seen[taken_++];
  }
  std::string hear() {
    until([&] { return caller.heard.size() > heard_; });
    return caller.heard[heard_++];
  }
  void open_session(const std::string& session) {
    caller.send(0, "initialize");
    const Seen& request = next();
    EXPECT_EQ(request.header("Mcp-Session-Id"), "(none)");
    request.reply(200, result(0), {{"Mcp-Session-Id", session}});
    EXPECT_EQ(hear(), result(0));
  }
  std::string outcome_of(int status, const std::string& body, const std::string& version) {
    caller.send(1, "tools/call", version);
    next().reply(status, body);
    return hear();
  }
  const Seen& fall_back() {
    caller.send(0, "initialize");
    next().reply(405);
    return next();
  }

  Mock mock{loop, [](const Seen& /*request*/) {}};
  Caller caller{
      loop, {.name = "s", .url = mock.url("/mcp?key=url-secret"), .headers = {{"X-Key", "header-secret"}}}};

private:
  std::size_t taken_ = 0;
  std::size_t heard_ = 0;
};

TEST_F(RemoteChannel, AModernRequestCarriesItsHeadersAndHearsItsStream) {
  caller.send(1, "tools/call", modern);
  const Seen& request = next();
  EXPECT_EQ(request.header("MCP-Protocol-Version"), modern);
  EXPECT_EQ(request.header("Mcp-Method"), "tools/call");
  EXPECT_EQ(request.header("Mcp-Name"), "t");
  EXPECT_EQ(request.header("X-Key"), "header-secret");
  request.stream("data: \n\ndata: {\"method\":\"m\"}\n\ndata: " + result(1) + "\n\n");
  EXPECT_EQ(hear(), R"({"method":"m"} during 1)");
  EXPECT_EQ(hear(), result(1));
}

TEST_F(RemoteChannel, AbandoningClosesTheResponseWhichCancelsOnlyOnModern) {
  for (const bool is_modern : {true, false}) {
    caller.send(1, "tools/call", is_modern ? modern : "2025-11-25");
    const Seen& request = next();
    EXPECT_EQ(caller.channel->abandon(1), is_modern);
    until([&] { return request.is_disconnected(); });
  }
  EXPECT_TRUE(caller.heard.empty());
}

TEST_F(RemoteChannel, EveryOddResponseEndsItsRequestOnce) {
  EXPECT_EQ(outcome_of(400, R"({"id":null,"error":{"code":-32022}})", modern),
            R"({"jsonrpc":"2.0","id":1,"error":{"code":-32022}})");
  EXPECT_EQ(outcome_of(405, "no\x1b", modern), "1 rejected: the server answered HTTP 405: no\\x1b");
  EXPECT_EQ(outcome_of(429, R"({"error":{"code":1,"message":"slow"}})", modern),
            "1 broken: the server answered HTTP 429: slow");
  EXPECT_EQ(outcome_of(202, "", modern), "1 broken: the server answered HTTP 202 with no reply");
  EXPECT_EQ(outcome_of(200, result(9), modern), "1 broken: the server answered HTTP 200 with no reply");
  EXPECT_THAT(outcome_of(200, "{", modern), StartsWith("1 broken: the server sent what is not JSON"));
  EXPECT_EQ(outcome_of(200, fmt::format("[{0},{0}]", result(1)), modern), result(1));
  EXPECT_EQ(outcome_of(502, "bad url-secret or header-secret", modern),
            "1 broken: the server answered HTTP 502: bad … or …");
}

TEST_F(RemoteChannel, ALargeReplyArrivesWhole) {
  const std::string reply = fmt::format(R"({{"id":1,"result":"{}"}})", std::string(3'000'000, 'x'));
  caller.send(1, "tools/call", modern);
  next().stream("data: " + reply + "\n\n");
  EXPECT_TRUE(hear() == reply);
}

TEST_F(RemoteChannel, ABadUrlFailsEachRequest) {
  Caller lost(loop, {.url = "example.test/mcp"});
  lost.send(1, "ping");
  EXPECT_TRUE(lost.heard.empty());
  until([&] { return !lost.heard.empty(); });
  EXPECT_THAT(lost.heard, ElementsAre("1 broken: the URL must start with https:// or http://"));
}

TEST_F(RemoteChannel, RequestsWaitForTheEndOfTheHandshake) {
  open_session("s1");
  caller.send({}, "notifications/initialized");
  caller.send(1, "tools/list");
  const Seen& initialized = next();
  await(loop.sleep(30ms));
  EXPECT_EQ(mock.seen.size(), 2);
  initialized.reply(202);
  const Seen& listening = next();
  EXPECT_EQ(listening.method, "GET");
  listening.stream("id: g1\nretry: 1\ndata: {\"method\":\"m\"}\n\n");
  EXPECT_EQ(hear(), R"({"method":"m"})");
  const Seen& list = next();
  EXPECT_EQ(list.header("Mcp-Session-Id"), "s1");
  EXPECT_EQ(list.header("MCP-Protocol-Version"), "2025-11-25");

  listening.end();
  EXPECT_EQ(next().header("Last-Event-ID"), "g1");
}

TEST_F(RemoteChannel, AnExpiredSessionIsReportedAndReplaced) {
  open_session("s1");
  EXPECT_THAT(outcome_of(404, R"({"error":{"code":-32001}})", "2025-11-25"), StartsWith("1 session_expired"));
  EXPECT_THAT(outcome_of(400, "No valid session ID", "2025-11-25"), StartsWith("1 session_expired"));
  EXPECT_THAT(outcome_of(404, R"({"id":1,"error":{"code":-32601}})", "2025-11-25"), HasSubstr("-32601"));
  open_session("s2");
  caller.send(2, "ping");
  EXPECT_EQ(next().header("Mcp-Session-Id"), "s2");
}

TEST_F(RemoteChannel, ResumesABrokenResponseButNeverCallsItExpired) {
  open_session("s1");
  for (const RequestId id : {1, 2}) {
    caller.send(id, "tools/call");
    const Seen& call = next();
    call.stream("id: e1\nretry: 1\ndata:\n\n");
    call.end();
    const Seen& resumed = next();
    EXPECT_EQ(resumed.method + resumed.header("Last-Event-ID"), "GETe1");
    if (id == 1) {
      resumed.stream("data: " + result(1) + "\n\n");
      EXPECT_EQ(hear(), result(1));
    } else {
      resumed.reply(404);
      EXPECT_THAT(hear(), StartsWith("2 broken: the response broke off"));
    }
  }
}

TEST_F(RemoteChannel, AModernResponseIsNotResumed) {
  caller.send(1, "tools/call", modern);
  const Seen& call = next();
  call.stream("id: e1\ndata:\n\n");
  call.end();
  EXPECT_EQ(hear(), "1 broken: the response ended before the reply");
}

TEST_F(RemoteChannel, ClosingSendsWhatIsQueuedThenEndsTheSession) {
  open_session("s1");
  caller.send({}, "notifications/cancelled");
  loop.spawn(caller.channel->close());
  next().reply(202);
  const Seen& last = next();
  EXPECT_EQ(last.method + last.header("Mcp-Session-Id"), "DELETEs1");
  last.reply(200);
  await(loop.sleep(20ms));
}

TEST_F(RemoteChannel, FallsBackToTwoEndpoints) {
  const Seen& events = fall_back();
  events.stream("event: endpoint\ndata: /messages?s=1\n\n");
  const Seen& posted = next();
  EXPECT_EQ(posted.target, "/messages?s=1");
  EXPECT_EQ(posted.header("X-Key"), "header-secret");
  posted.reply(202);
  events.stream("data: " + result(0) + "\n\n");
  EXPECT_EQ(hear(), result(0));
  events.end();
  EXPECT_EQ(hear(), "closed: the server ended its event stream");
}

TEST_F(RemoteChannel, RefusesAnEndpointAtAnotherOrigin) {
  Mock other(loop, [](const Seen& request) { request.reply(202); });
  fall_back().stream("event: endpoint\ndata: " + other.url("/m") + "\n\n");
  EXPECT_EQ(hear(), "0 broken: the server named an endpoint at another origin, " + other.url());
  EXPECT_TRUE(other.seen.empty());
}

TEST_F(RemoteChannel, ReportsTheFirstRefusalWhenTheFallBackFailsToo) {
  fall_back().reply(404);
  EXPECT_EQ(hear(), "0 rejected: the server answered HTTP 405");
}

}  // namespace
}  // namespace weir::transport::http
