#include <gtest/gtest.h>

#include "weir/protocol/legacy.hpp"
#include "weir/protocol/modern.hpp"

namespace weir::protocol {
namespace {

using json::Document;

Reply result_of(const char* text) {
  return {Document::of(text)};
}

TEST(Message, NamesWhatIsWrongWithIt) {
  const auto cause = [](const char* text) { return decode(Document::of(text)).error().message; };
  EXPECT_EQ(cause("1"), "it is not a JSON object");
  EXPECT_EQ(cause(R"({"jsonrpc":"2.0","id":null,"method":"a"})"), "its id is not a string or a number");
  EXPECT_EQ(cause(R"({"jsonrpc":"2.0","id":1,"method":"a","params":[]})"), "its params is not an object");
  EXPECT_EQ(cause(R"({"jsonrpc":"2.0","id":1,"result":3})"), "its result is not an object");
}

TEST(Modern, TheClientRoundTripsAndOtherMetadataStays) {
  const auto params = Document::of(R"({"_meta":{"traceparent":"t"},"x":1.0})");
  const Client sent{.capabilities = Document::of(R"({"sampling":{}})"), .log_level = "error"};
  const auto stamped = modern::with_client(params.root(), sent);
  const auto received = modern::read_client(stamped);
  EXPECT_EQ(received->era(), Era::modern);
  EXPECT_EQ(received->log_level, "error");
  EXPECT_TRUE(received->can_answer("sampling/createMessage", {}));
  EXPECT_FALSE(received->can_answer("roots/list", {}));
  EXPECT_EQ(modern::without_client(stamped.root()).root().raw(), params.root().raw());
}

TEST(Modern, ListsGetCacheHintsAndErrorsTheNewCode) {
  EXPECT_EQ(modern::for_host("tools/list", result_of(R"({"tools":[]})")).body.root().raw(),
            R"({"tools":[],"resultType":"complete","ttlMs":0,"cacheScope":"private"})");
  EXPECT_TRUE(modern::for_host("resources/read", Reply::error(ErrorCode::resource_not_found, "gone"))
                  .has_code(ErrorCode::invalid_params));
}

TEST(Legacy, ResultsLoseWhatOnlyTheModernEraKnows) {
  const auto reply = result_of(R"({"resultType":"complete","content":[],"structuredContent":[1]})");
  EXPECT_EQ(legacy::for_host("tools/call", reply, {}).body.root().raw(),
            R"({"content":[],"structuredContent":{"result":[1]}})");
}

TEST(Legacy, AWrappedSchemaKeepsItsReferences) {
  const auto reply =
      result_of(R"({"tools":[{"outputSchema":{"type":"array","items":{"$ref":"#/$defs/a"}}}]})");
  const Reply list = legacy::for_host("tools/list", reply, {});
  EXPECT_EQ(list.body["tools"].at(0)["outputSchema"]["properties"]["result"]["items"]["$ref"].string(),
            "#/properties/result/$defs/a");
}

TEST(Legacy, NewerContentIsDowngradedWithoutLoss) {
  const auto reply = result_of(
      R"({"content":[{"type":"audio","data":"AA==","mimeType":"audio/wav"},{"type":"resource_link","uri":"a:b"}]})");
  const Reply oldest = legacy::for_host("tools/call", reply, {.revision = "2024-11-05"});
  EXPECT_EQ(oldest.body["content"].at(0)["resource"]["blob"].string(), "AA==");
  EXPECT_EQ(oldest.body["content"].at(1)["text"].string(), R"({"type":"resource_link","uri":"a:b"})");
  EXPECT_EQ(legacy::for_host("tools/call", reply, {}).body.root().raw(), reply.body.root().raw());
}

}  // namespace
}  // namespace weir::protocol
