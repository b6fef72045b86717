#include "weir/transport/http/mcp_headers.hpp"

#include <gtest/gtest.h>

namespace weir::transport::http {
namespace {

using json::Document;

const Document schema = Document::of(R"({"type":"object","properties":{
  "region":{"type":"string","x-mcp-header":"Region"},
  "dry":{"type":"boolean","x-mcp-header":"Dry"},
  "page":{"type":"object","properties":{"size":{"type":["integer","null"],"x-mcp-header":"Size"}}}}})");

std::string fault_of(const char* text) {
  const auto checked = check_header_marks(Document::of(text).root());
  return checked ? "" : checked.error().message;
}

TEST(McpHeaders, WrapsOnlyWhatAHeaderWouldChange) {
  EXPECT_EQ(wrap_header_value("us west"), "us west");
  EXPECT_EQ(wrap_header_value(""), "");
  EXPECT_EQ(wrap_header_value("é"), "=?base64?w6k=?=");
  EXPECT_EQ(wrap_header_value(" a"), "=?base64?IGE=?=");
  EXPECT_EQ(wrap_header_value("a\r\n"), "=?base64?YQ0K?=");
  EXPECT_EQ(unwrap_header_value(wrap_header_value("=?base64?w6k=?=")), "=?base64?w6k=?=");
  for (const char* bad : {"=?base64?w6k?=", "=?base64?w!k=?=", "=?base64?====?=", "é"}) {
    EXPECT_EQ(unwrap_header_value(bad), std::nullopt) << bad;
  }
}

TEST(McpHeaders, MirrorsTheNameAndTheMarkedArguments) {
  const auto call =
      Document::of(R"({"name":"é","arguments":{"region":null,"dry":false,"page":{"size":1e2}}})");
  EXPECT_EQ(mirror_headers("tools/call", call.root(), schema.root()),
            (Headers{{"Mcp-Method", "tools/call"},
                     {"Mcp-Name", "=?base64?w6k=?="},
                     {"Mcp-Param-Dry", "false"},
                     {"Mcp-Param-Size", "100"}}));
  const auto params = Document::of(R"({"uri":"file:///a","taskId":"t"})");
  EXPECT_EQ(mirror_headers("resources/read", params.root(), {}).back().second, "file:///a");
  EXPECT_EQ(mirror_headers("tasks/get", params.root(), {}).back().second, "t");
  EXPECT_EQ(mirror_headers("tools/list", params.root(), {}).size(), 1);
}

TEST(McpHeaders, ChecksHeadersAgainstTheBody) {
  const auto call = Document::of(R"({"name":"t","arguments":{"page":{"size":42}}})");
  const auto agrees = [&](Headers headers) {
    headers.insert(headers.end(), {{"mcp-method", "tools/call"}, {"Mcp-Name", "t"}});
    return check_mirrored_headers(headers, "tools/call", call.root(), schema.root()).has_value();
  };
  EXPECT_TRUE(agrees({{"Mcp-Param-Size", "42.0"}, {"Mcp-Param-Unknown", "x"}}));
  EXPECT_FALSE(agrees({}));
  EXPECT_FALSE(agrees({{"Mcp-Param-Size", "43"}}));
  EXPECT_FALSE(agrees({{"Mcp-Param-Size", "42"}, {"Mcp-Param-Region", "eu"}}));
  EXPECT_FALSE(agrees({{"Mcp-Param-Size", "42"}, {"Mcp-Name", "other"}}));
}

TEST(McpHeaders, NamesWhatIsWrongWithAMark) {
  EXPECT_TRUE(check_header_marks(schema.root()));
  EXPECT_EQ(fault_of(R"({"properties":{"x-mcp-header":{"default":{"x-mcp-header":1}}}})"), "");
  EXPECT_EQ(fault_of(R"({"properties":{"a":{"type":"string","x-mcp-header":"A B"}}})"),
            "x-mcp-header 'A B' is not a valid header name");
  EXPECT_EQ(fault_of(R"({"properties":{"a":{"type":"number","x-mcp-header":"A"}}})"),
            "x-mcp-header 'A' is not on a string, a boolean or an integer");
  EXPECT_EQ(fault_of(R"({"oneOf":[{"properties":{"a":{"type":"string","x-mcp-header":"A"}}}]})"),
            "x-mcp-header 'A' is not reached through properties alone");
  EXPECT_EQ(fault_of(R"({"properties":{"a":{"type":"string","x-mcp-header":"A"},
                                       "b":{"type":"string","x-mcp-header":"a"}}})"),
            "x-mcp-header 'a' is used twice");
}

}  // namespace
}  // namespace weir::transport::http
