#include "weir/transport/http/client.hpp"

#include "unit/transport/http/rig.hpp"
#include "weir/async/job.hpp"

namespace weir::transport::http {
namespace {

using testing::HasSubstr;
using testing::Not;

class HttpClient : public Rig {
protected:
  Result<Response> fetch(Request request) { return await(client.fetch(std::move(request))); }
  async::Task<> fetch_and_forget(std::string url) { co_await client.fetch({.url = std::move(url)}); }

  Client client{loop};
};

void echo(const Seen& request) {
  request.reply(200, request.body);
}

TEST_F(HttpClient, CarriesLargeBodiesBothWaysOnOneConnection) {
  Mock mock(loop, echo);
  const std::string body = std::string(5'000'000, 'x') + '\0' + "end";
  for (int i = 0; i < 3; ++i) {
    EXPECT_TRUE(
        fetch({.method = "POST", .url = mock.url(), .headers = {{"Empty", ""}}, .body = body})->body == body);
  }
  EXPECT_EQ(mock.seen.back().header("Empty"), "");
  EXPECT_EQ(mock.server->connections(), 1);
}

TEST_F(HttpClient, StreamsABodyAsItArrives) {
  Mock mock(loop, [](const Seen& request) { request.stream("one"); });
  auto stream = await(client.open({.url = mock.url()})).value();
  EXPECT_EQ(await(stream.read()).value(), "one");
  mock.seen[0].stream("two");
  mock.seen[0].end();
  EXPECT_EQ(await(stream.read()).value(), "two");
  EXPECT_EQ(await(stream.read()).value(), "");
}

TEST_F(HttpClient, CancellingClosesTheConnection) {
  Mock mock(loop, [](const Seen& /*request*/) {});
  async::Job job;
  job.start(fetch_and_forget(mock.url()));
  until([&] { return mock.seen.size() == 1; });
  EXPECT_FALSE(mock.seen[0].is_disconnected());
  job.cancel();
  until([&] { return mock.seen[0].is_disconnected(); });
}

TEST_F(HttpClient, HasLimitsOnSizeAndTime) {
  Mock large(loop, [](const Seen& request) { request.reply(200, std::string(2000, 'x')); });
  EXPECT_THAT(error_of(fetch({.url = large.url(), .max_bytes = 1999})), HasSubstr("limit of 1999 bytes"));
  EXPECT_TRUE(fetch({.url = large.url(), .max_bytes = 2000}));
  Mock silent(loop, [](const Seen& /*request*/) {});
  EXPECT_THAT(error_of(fetch({.url = silent.url(), .timeout = async::Duration(20)})),
              testing::ContainsRegex("timed out|[Tt]imeout"));
}

TEST_F(HttpClient, RefusesHeadersThatWouldBreakOutWithoutShowingThem) {
  Mock mock(loop, echo);
  for (const Headers& headers : {Headers{{"Key", "secret\r\nHost: x"}}, Headers{{"Key: secret", ""}}}) {
    const std::string error = error_of(fetch({.url = mock.url(), .headers = headers}));
    EXPECT_THAT(error, HasSubstr("header"));
    EXPECT_THAT(error, Not(HasSubstr("secret")));
  }
  EXPECT_TRUE(mock.seen.empty());
}

TEST_F(HttpClient, RedirectsKeepCredentialsWithinTheOrigin) {
  Mock other(loop, echo);
  Mock mock(loop, [&](const Seen& request) {
    if (request.path() == "/here") {
      echo(request);
    } else {
      request.reply(307, "", {{"Location", request.path() == "/near" ? "/here" : other.url("/secret")}});
    }
  });
  const Headers headers{{"X-Key", "k"}, {"Authorization", "Bearer t"}, {"Accept", "a/b"}};
  EXPECT_EQ(fetch({.method = "POST", .url = mock.url("/near"), .headers = headers, .body = "b"})->body, "b");
  EXPECT_EQ(mock.seen.back().header("X-Key"), "k");

  EXPECT_EQ(error_of(fetch({.method = "POST", .url = mock.url("/far"), .body = "b"})),
            mock.url() + " redirects to " + other.url() + "; use that address if you trust it");
  ASSERT_TRUE(fetch({.url = mock.url("/far"), .headers = headers}));
  ASSERT_EQ(other.seen.size(), 1);
  EXPECT_EQ(other.seen[0].header("X-Key"), "(none)");
  EXPECT_EQ(other.seen[0].header("Authorization"), "(none)");
  EXPECT_EQ(other.seen[0].header("Accept"), "a/b");
}

TEST_F(HttpClient, EndsALoopOfRedirects) {
  Mock mock(loop, [](const Seen& request) { request.reply(302, "", {{"Location", "/"}}); });
  EXPECT_THAT(error_of(fetch({.url = mock.url()})), HasSubstr("more than 5 times"));
}

TEST_F(HttpClient, DoesNotConnectBeyondItsReachByAddressOrByName) {
  Mock mock(loop, echo);
  const std::string by_name = fmt::format("http://localhost:{}", mock.server->port());
  for (const std::string& url : {mock.url(), by_name}) {
    EXPECT_THAT(error_of(fetch({.url = url, .reach = Network::local})), HasSubstr("more private network"));
  }
  EXPECT_EQ(mock.server->connections(), 0);
  EXPECT_EQ(fetch({.url = mock.url(), .reach = Network::this_machine})->network, Network::this_machine);
}

}  // namespace
}  // namespace weir::transport::http
