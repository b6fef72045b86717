#include "weir/transport/http/url.hpp"

#include <gtest/gtest.h>

#include "weir/transport/http/encoding.hpp"

namespace weir::transport::http {
namespace {

TEST(Url, TheOriginHoldsNoSecret) {
  EXPECT_EQ(Url::parse("HTTPS://me:pw@Example.com:443/key?k=v#f")->origin(), "https://example.com");
  EXPECT_EQ(Url::parse("http://[::1]:81")->origin(), "http://[::1]:81");
  EXPECT_EQ(Url::parse("http://a.test/b/c")->resolve("../d?e=f")->text, "http://a.test/d?e=f");
}

TEST(Url, IsOnlyHttpOrHttps) {
  for (const char* text :
       {"file:///a", "ftp://a.test", "javascript:alert(1)", "a.test/mcp", "http://a.test/\r\nb", ""}) {
    EXPECT_FALSE(Url::parse(text)) << text;
  }
  EXPECT_FALSE(Url::parse("http://a.test")->resolve("file:///a"));
}

// Addresses are only classified here; nothing connects.
TEST(Url, KnowsANetworkInEverySpelling) {
  const auto network = [](const std::string& host) {
    return network_of_host(Url::parse("http://" + host)->host);
  };
  for (const char* host : {"127.9.9.9", "0.0.0.0", "2130706433", "0x7f.1", "[::1]", "[::]",
                           "[::ffff:127.0.0.1]", "LOCALHOST", "a.localhost"}) {
    EXPECT_EQ(network(host), Network::this_machine) << host;
  }
  for (const char* host :
       {"10.0.0.1", "172.31.0.1", "192.168.0.1", "100.64.0.1", "[fd00::1]", "[64:ff9b::a00:1]"}) {
    EXPECT_EQ(network(host), Network::local) << host;
  }
  for (const char* host : {"169.254.0.1", "[fe80::1]"}) {
    EXPECT_EQ(network(host), Network::link_local) << host;
  }
  for (const char* host : {"172.32.0.1", "203.0.113.1", "[2001:db8::1]", "localhost.example"}) {
    EXPECT_EQ(network(host), Network::internet) << host;
  }
}

TEST(Encoding, MatchesTheExampleOfRfc7636) {
  EXPECT_EQ(base64url(sha256("dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk")),
            "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM");
}

TEST(Encoding, FormsKeepTextAsText) {
  EXPECT_EQ(encode_form({{"a", "x y&b=é"}, {"empty", ""}, {"c", "+"}}), "a=x%20y%26b%3D%C3%A9&c=%2B");
  EXPECT_EQ(form_field("aa=0&a=x+y%26%2B&a=2", "a"), "x y&+");
  EXPECT_EQ(form_field("a&b=", "a"), "");
  EXPECT_EQ(form_field("a=1", "b"), std::nullopt);
}

}  // namespace
}  // namespace weir::transport::http
