#include "weir/transport/oauth/login.hpp"

#include <map>

#include "unit/transport/http/caller.hpp"
#include "unit/transport/http/rig.hpp"
#include "weir/base/system.hpp"
#include "weir/transport/http/encoding.hpp"
#include "weir/transport/oauth/discovery.hpp"
#include "weir/transport/oauth/vault.hpp"

namespace weir::transport::oauth {
namespace {

using namespace std::chrono_literals;
using http::Caller;
using http::error_of;
using http::form_field;
using http::Seen;
using testing::Each;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

/// One mock is the server and its issuer, which rotates refresh tokens.
class OAuth : public http::Rig {
protected:
  OAuth() {
    resource.set("resource", remote.url).set("authorization_servers", json::Array().add(mock.url()));
    issuer.set("issuer", mock.url()).set("code_challenge_methods_supported", json::Array().add("S256"));
    for (const char* name : {"authorization", "token", "registration", "revocation"}) {
      issuer.set(fmt::format("{}_endpoint", name), mock.url(fmt::format("/{}", name)));
    }
  }

  Result<> log_in(async::Duration patience = 1min) {
    const auto visit = [this](const std::string& url) { loop.spawn(browse(url)); };
    return await(oauth::log_in(loop, remote, {visit, patience}));
  }

  std::string call() {
    caller.heard.clear();
    caller.send(1, "tools/call");
    until([&] { return !caller.heard.empty(); });
    return caller.heard[0];
  }

  std::vector<Seen> requests_to(std::string_view path) const {
    std::vector<Seen> found;
    std::ranges::copy_if(mock.seen, std::back_inserter(found),
                         [&](const Seen& one) { return one.path() == path; });
    return found;
  }

  void expire_token() { access.clear(); }

  void issue(const Seen& request) {
    const bool by_code =
        form_field(request.body, "code") == "c0de" &&
        http::base64url(http::sha256(form_field(request.body, "code_verifier").value_or(""))) ==
            form_field(asked, "code_challenge");
    if (!by_code && form_field(request.body, "refresh_token") != refresh) {
      request.reply(
          400, json::Object().set("error", "invalid_grant").set("error_description", request.body).text());
      return;
    }
    access = random_id(20);
    refresh = random_id(20);
    request.reply(200, json::Object()
                           .set("access_token", access)
                           .set("refresh_token", refresh)
                           .set("expires_in", "3600")
                           .text());
  }

  http::Mock mock{loop, [this](const Seen& request) { serve(request); }};
  Remote remote{.name = "s", .url = mock.url("/mcp"), .login_command = "weir login s"};
  Caller caller{loop, remote};
  http::Client browser{loop};
  json::Object resource;
  json::Object issuer;
  /// What the issuer adds to the redirect, after the state.
  std::string answer = "&code=c0de";
  /// The query of the last authorization request.
  std::string asked;
  std::string needed_scope;
  std::string granted_scope;
  std::string access;
  std::string refresh;
  /// Takes over the token endpoint.
  http::Mock::Script on_token;
  const std::string success = R"({"id":1,"result":{}})";

private:
  async::Task<> browse(std::string url) {
    asked = http::Url::parse(url)->query;
    granted_scope = form_field(asked, "scope").value_or("");
    co_await browser.fetch(
        {.url = *form_field(asked, "redirect_uri") + "?state=" + *form_field(asked, "state") + answer});
  }

  void serve(const Seen& request) {
    const std::map<std::string_view, std::string> documents{
        {"/.well-known/oauth-protected-resource/mcp", resource.text()},
        {"/.well-known/oauth-authorization-server", issuer.text()},
        {"/registration", R"({"client_id":"registered"})"},
        {"/revocation", "{}"}};
    if (documents.contains(request.path())) {
      request.reply(200, documents.at(request.path()));
    } else if (request.path() == "/token") {
      on_token ? on_token(request) : issue(request);
    } else if (request.header("Authorization") != "Bearer " + access) {
      request.reply(401, "", {{"WWW-Authenticate", R"(Bearer scope="read")"}});
    } else if (!scope_covers(granted_scope, needed_scope)) {
      request.reply(403, "",
                    {{"WWW-Authenticate", "Bearer error=insufficient_scope, scope=" + needed_scope}});
    } else {
      request.reply(200, json::Object().set("id", request.json()["id"]).set("result", json::Object()).text());
    }
  }
};

TEST_F(OAuth, ARunningChannelFollowsLoggingInAndOut) {
  EXPECT_EQ(call(), "1 login_needed: the server needs a login; ask the user to run: weir login s");
  ASSERT_EQ(error_of(log_in()), "(no error)");
  EXPECT_EQ(form_field(asked, "scope"), "read");
  EXPECT_EQ(form_field(asked, "resource"), remote.url);
  EXPECT_EQ(call(), success);

  EXPECT_TRUE(await(log_out(loop, remote)).value());
  EXPECT_EQ(form_field(requests_to("/revocation").at(0).body, "token"), refresh);
  EXPECT_THAT(call(), HasSubstr("login_needed"));
  EXPECT_FALSE(await(log_out(loop, remote)).value());
}

TEST_F(OAuth, ManyCallsOnManyChannelsShareOneRenewal) {
  ASSERT_TRUE(log_in());
  expire_token();
  Caller other(loop, remote);
  for (RequestId id = 1; id <= 5; ++id) {
    caller.send(id, "tools/call");
    other.send(id, "tools/call");
  }
  until([&] { return caller.heard.size() + other.heard.size() == 10; });
  EXPECT_THAT(caller.heard, Each(EndsWith(R"("result":{}})")));
  EXPECT_THAT(other.heard, Each(EndsWith(R"("result":{}})")));
  EXPECT_EQ(requests_to("/token").size(), 2);
}

TEST_F(OAuth, RenewsBeforeTheTokenExpires) {
  ASSERT_TRUE(log_in());
  const Vault vault(remote.url);
  Login login = vault.load().value().value();
  EXPECT_NE(login.renew_at, 0);
  login.renew_at = 1;
  ASSERT_TRUE(vault.save(login));
  mock.seen.clear();
  EXPECT_EQ(call(), success);
  EXPECT_EQ(mock.seen.at(0).path(), "/token");
}

TEST_F(OAuth, ARenewalOutlivesTheChannelThatBeganIt) {
  ASSERT_TRUE(log_in());
  expire_token();
  on_token = [this](const Seen& request) {
    caller.channel.reset();
    issue(request);
  };
  caller.send(1, "tools/call");
  until([&] { return !caller.channel && Vault(remote.url).load().value()->refresh_token == refresh; });
}

TEST_F(OAuth, AnIssuerThatIsDownCostsNoLogin) {
  ASSERT_TRUE(log_in());
  expire_token();
  on_token = [](const Seen& request) { request.reply(503); };
  EXPECT_EQ(call(), "1 broken: the login could not be renewed: the issuer gave no token: HTTP 503");
  on_token = nullptr;
  EXPECT_EQ(call(), success);
}

TEST_F(OAuth, ARefusedRefreshTokenIsTriedOnceAndNeverShown) {
  ASSERT_TRUE(log_in());
  expire_token();
  const std::string revoked = std::exchange(refresh, "another");
  const std::string failure = call();
  EXPECT_THAT(failure, EndsWith("invalid_grant; ask the user to run: weir login s"));
  EXPECT_THAT(failure, Not(HasSubstr(revoked)));
  EXPECT_THAT(call(), HasSubstr("login_needed"));
  EXPECT_EQ(requests_to("/token").size(), 2);
}

TEST_F(OAuth, StepsUpToTheUnionOfScopesOnce) {
  ASSERT_TRUE(log_in());
  needed_scope = "write";
  EXPECT_THAT(call(), HasSubstr("login_needed: the server needs the scope 'write'"));
  ASSERT_TRUE(log_in());
  EXPECT_EQ(form_field(asked, "scope"), "read write");
  EXPECT_EQ(requests_to("/registration").size(), 1);
  EXPECT_EQ(call(), success);
  granted_scope = "read";
  EXPECT_THAT(call(), HasSubstr("broken: the server needs the scope 'write', which the last login asked"));
}

TEST_F(OAuth, PrefersAGivenClientThenAMetadataDocument) {
  issuer.set("client_id_metadata_document_supported", true);
  remote.oauth = {
      .client_id = "a:b", .client_secret = "s", .client_metadata_url = "https://a.test/weir.json"};
  ASSERT_TRUE(log_in());
  EXPECT_EQ(requests_to("/token").back().header("Authorization"), "Basic " + http::base64("a%3Ab:s"));
  remote.oauth.client_id.clear();
  ASSERT_TRUE(log_in());
  EXPECT_EQ(form_field(asked, "client_id"), "https://a.test/weir.json");
  EXPECT_TRUE(requests_to("/registration").empty());
}

TEST_F(OAuth, SendsNoCodeOnAnAnswerThatCannotBeTrusted) {
  answer = "&code=c0de&iss=" + http::percent_encode(mock.url("/"));
  EXPECT_THAT(error_of(log_in()), HasSubstr("another issuer"));
  answer = "&error=access_denied&error_description=%1b";
  EXPECT_EQ(error_of(log_in()), "the issuer refused: access_denied (\\x1b)");
  answer = "x&code=c0de";
  EXPECT_THAT(error_of(log_in(200ms)), HasSubstr("no answer came"));
  issuer.set("authorization_response_iss_parameter_supported", true);
  answer = "&code=c0de";
  EXPECT_THAT(error_of(log_in()), HasSubstr("does not name its issuer"));
  EXPECT_TRUE(requests_to("/token").empty());
}

TEST_F(OAuth, StopsAtMetadataThatCannotBeTrusted) {
  issuer.set("authorization_endpoint", "file:///a");
  EXPECT_THAT(error_of(log_in()), HasSubstr("bad authorization_endpoint"));
  issuer.erase("code_challenge_methods_supported");
  EXPECT_THAT(error_of(log_in()), HasSubstr("PKCE"));
  issuer.set("issuer", mock.url("/"));
  EXPECT_THAT(error_of(log_in()), HasSubstr("another issuer"));
  resource.set("resource", mock.url("/mc"));
  EXPECT_THAT(error_of(log_in()), HasSubstr("another resource"));
  EXPECT_EQ(asked, "");
}

TEST_F(OAuth, DiscoveryForAPublicServerStaysOffThisMachine) {
  const auto found = await(discover(browser, *http::Url::parse(remote.url),
                                    {.resource_metadata = mock.url("/m")}, http::Network::internet));
  EXPECT_THAT(error_of(found), HasSubstr("more private network"));
  EXPECT_EQ(mock.server->connections(), 0);
  EXPECT_THAT(error_of(trusted_url("http://a.test", "issuer", http::Network::this_machine)),
              HasSubstr("needs HTTPS"));
}

}  // namespace
}  // namespace weir::transport::oauth
