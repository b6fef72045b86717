// Results of several parts, and the messages of other methods.
#include "unit/results/shaper_fixture.hpp"

namespace weir::results {
namespace {

using Blocks = ShaperTest;

json::Raw image() {
  return {R"({"type":"image","mimeType":"image/png","data":")" + std::string(60000, 'A') + R"("})"};
}

json::Raw link() {
  return {R"({"type":"resource_link","uri":"file:///kiln.txt","name":"kiln"})"};
}

TEST_F(Blocks, ImagesAndLinksKeepTheirPlaceAndBytes) {
  call.budget.bytes = 7500;
  EXPECT_TRUE(is_untouched(result_of_blocks({text_block("a kiln"), image(), link()})));
  const Reply page = shape(result_of_blocks({image(), text_block(source_code(3000)), link()}));
  EXPECT_EQ(page.result["content"].size(), 3U);
  EXPECT_EQ(page.result["content"].at(0).raw(), image().text);
  EXPECT_EQ(page.result["content"].at(2).raw(), link().text);
  EXPECT_EQ(original(page), source_code(3000));
}

TEST_F(Blocks, MoreLinksThanFitAreAList) {
  const auto links =
      numbered(2000, R"({{"type":"resource_link","uri":"file:///{0}.txt","name":"n{0}"}})", ",");
  const Reply page = shape(json::Object().add("content", json::Raw{'[' + links + ']'}));
  EXPECT_EQ(page.result["content"].size(), 1U);
  EXPECT_EQ(read(page, R"({"sql":"select uri from t where name = 'n2000'"})").line(1),
            R"(["file:///2000.txt"])");
}

TEST_F(Blocks, AnEmbeddedTextResourceIsText) {
  const auto resource = json::Object().add("uri", "file:///kiln.c").add("text", source_code(3000));
  const Reply page =
      shape(result_of_blocks({json::Object().add("type", "resource").add("resource", resource)}));
  EXPECT_EQ(page["uri"].string(), "file:///kiln.c");
  EXPECT_EQ(original(page), source_code(3000));
}

TEST_F(Blocks, AnOnlyTextKeepsItsAnnotations) {
  const Reply page = shape(
      result_of_blocks({text_block(tickets(200)).add("annotations", json::Object().add("priority", 1))}));
  EXPECT_EQ(page.result["content"].at(0)["annotations"].raw(), R"({"priority":1})");
  EXPECT_EQ(original(page), tickets(200));
}

TEST_F(Blocks, ASmallBlockAfterALargeOneIsOnTheFirstPage) {
  const auto result = result_of_blocks({text_block(tickets(200)), text_block("zinc-41")});
  const Reply page = shape(result);
  EXPECT_EQ(page["rows"].string(), "1-10 of 200");
  EXPECT_EQ(page["also"]["content[1].text"].string(), "zinc-41");
  restart();
  EXPECT_HAS(read(page, R"({"grep":"zinc"})").body, "zinc-41");
  EXPECT_EQ(read(page, R"({"path":"content[1].text"})").body, "zinc-41");
  EXPECT_EQ(original(page), result.text());
}

TEST_F(Blocks, LargeTextsAreJoined) {
  const Reply page =
      shape(result_of_blocks({text_block(source_code(2000)), text_block(source_code(1000) + "zinc-41")}));
  EXPECT_EQ(page["blocks"].string(), "2 texts joined, starting at lines 1 4001");
  EXPECT_TRUE(joined(page).ends_with("zinc-41"));
}

TEST_F(Blocks, OneJsonBlockForEachRecordIsOneList) {
  const auto records = json::Document::of(tickets(200));
  json::Array blocks;
  for (const json::Value record : records.root()) {
    blocks.add(text_block(record.raw()));
  }
  const auto result = json::Object().add("content", blocks);
  const Reply page =
      shape(json::Object(result).add("structuredContent", json::Object().add("result", records)));
  EXPECT_EQ(page["rows"].string(), "1-10 of 200");
  EXPECT_EQ(original(page), result.text());
}

TEST_F(Blocks, AMirrorOfTheTextIsStoredOnce) {
  const std::string text = R"({"total":2.0, "name":"caf\u00e9", "items":)" + tickets(200) + "}";
  const std::string respelled = R"({"items":)" + tickets(200) + R"(,"name":"café","total":2})";
  for (const json::Item& mirror :
       {json::Item(json::Raw{respelled}), json::Item(json::Object().add("content", text)),
        json::Item(json::Object().add("result", json::Raw{respelled})), json::Item(text_result(text))}) {
    const Reply page = shape(text_result(text).add("structuredContent", mirror));
    EXPECT_FALSE(page.result["structuredContent"]);
    EXPECT_EQ(original(page), text);
  }
}

TEST_F(Blocks, ATextThatOverflowsOnlyByItsMirrorGoesWhole) {
  call.budget.bytes = 7500;
  const std::string text = source_code(150);
  const Reply reply = shape(text_result(text).add("structuredContent", json::Object().add("content", text)));
  EXPECT_EQ(reply.result.root().raw(), text_result(text).text());
}

TEST_F(Blocks, HalvesThatDifferAreBothOnThePage) {
  const Reply text_leads =
      shape(text_result(source_code(3000)).add("structuredContent", json::Object().add("ms", 4)));
  EXPECT_EQ(text_leads["also"]["structuredContent"].raw(), R"({"ms":4})");
  EXPECT_FALSE(text_leads.result["structuredContent"]);

  const auto result = text_result("kiln is cool")
                          .add("structuredContent", json::Object().add("bins", json::Raw{tickets(900)}));
  const Reply data_leads = shape(result);
  EXPECT_EQ(data_leads["rows"].string(), "1-10 of 900");
  EXPECT_EQ(data_leads["also"]["content[0].text"].string(), "kiln is cool");
  EXPECT_EQ(original(data_leads), result.text());
}

TEST_F(Blocks, OneDigitApartIsNoMirror) {
  const auto list = [](std::string_view id) {
    return fmt::format(R"({{"id":{},"items":{}}})", id, tickets(100));
  };
  const auto result = text_result(list("9223372036854775783"))
                          .add("structuredContent", json::Raw{list("9223372036854775784")});
  EXPECT_EQ(original(shape(result)), result.text());
}

TEST_F(Blocks, OtherMembersStayUnlessTheyCrowdOutThePage) {
  call.budget.bytes = 7500;
  const Reply kept = shape(text_result(tickets(200))
                               .add("_meta", json::Object().add("trace", "t1"))
                               .add("x", 1.5)
                               .add("resultType", "complete"));
  EXPECT_EQ(kept.result["_meta"]["trace"].string(), "t1");
  EXPECT_EQ(kept.result["x"].raw(), "1.5");
  EXPECT_EQ(kept.result["resultType"].string(), "complete");

  const Reply moved = shape(text_result("ok").add("_meta", json::Object().add("trace", source_code(900))));
  EXPECT_FALSE(moved.result["_meta"]);
  EXPECT_EQ(moved.body, "ok");
  EXPECT_TRUE(moved["also"]["_meta.trace"]);
  EXPECT_EQ(joined(read(moved, R"({"path":"_meta.trace"})")), source_code(900));
}

class OtherMethods : public ShaperTest {
public:
  Reply page_in(const json::Document& reply, json::Value text, bool is_error = false) const {
    Reply page = Reply::of(reply, text.string());
    expect_within_budget(page, reply.root().raw().size(), is_error);
    return page;
  }
};

json::Document resources(std::string_view uri, std::string_view key, std::string_view value) {
  return json::Object()
      .add("contents", json::Array().add(json::Object().add("uri", uri).add(key, value)))
      .add("ttlMs", 60)
      .document();
}

TEST_F(OtherMethods, ALargeResourceIsAPageUnderItsOwnUri) {
  call.budget.bytes = 7500;
  const auto reply = json::Document::of(
      shaper->shape_resource(call, resources("file:///kiln.c", "text", source_code(3000))).value());
  EXPECT_EQ(reply["contents"].at(0)["uri"].string(), "file:///kiln.c");
  EXPECT_EQ(reply["ttlMs"].integer(), 60);
  EXPECT_EQ(original(page_in(reply, reply["contents"].at(0)["text"])), source_code(3000));
}

TEST_F(OtherMethods, BlobsAppsAndResourcesThatFitAreUntouched) {
  EXPECT_FALSE(shaper->shape_resource(call, resources("file:///kiln.png", "blob", std::string(900000, 'A'))));
  EXPECT_FALSE(shaper->shape_resource(call, resources("ui://board", "text", source_code(3000))));
  EXPECT_FALSE(shaper->shape_resource(call, resources("db://tickets", "text", tickets(20))));
}

TEST_F(OtherMethods, APromptKeepsItsSmallMessagesAndRoles) {
  const auto message = [](std::string_view role, std::string_view text) {
    return json::Object().add("role", role).add("content", text_block(text));
  };
  const auto messages = json::Array()
                            .add(message("user", "Review this."))
                            .add(message("assistant", tickets(200)))
                            .add(message("user", "Be brief."));
  const auto reply = json::Document::of(
      shaper
          ->shape_prompt(call,
                         json::Object().add("description", "Review").add("messages", messages).document())
          .value());
  EXPECT_EQ(reply["description"].string(), "Review");
  EXPECT_EQ(reply["messages"].at(0).raw(), message("user", "Review this.").text());
  EXPECT_EQ(reply["messages"].at(1)["role"].string(), "assistant");
  EXPECT_EQ(reply["messages"].at(2).raw(), message("user", "Be brief.").text());
  EXPECT_EQ(joined(page_in(reply, reply["messages"].at(1)["content"]["text"])), tickets(200));
}

TEST_F(OtherMethods, AProtocolErrorKeepsItsCodeAndCause) {
  const std::string trace = source_code(3000) + "zinc-41";
  const auto error = [](std::string_view message, const json::Item& data) {
    return json::Object().add("code", -32000).add("message", message).add("data", data).document();
  };
  EXPECT_FALSE(shaper->shape_error(call, error("no kiln", 7)));

  const auto long_message = json::Document::of(shaper->shape_error(call, error(trace, 7)).value());
  EXPECT_EQ(long_message["code"].integer(), -32000);
  EXPECT_EQ(long_message["data"].integer(), 7);
  EXPECT_TRUE(long_message["message"].string().ends_with("zinc-41"));
  EXPECT_EQ(original(page_in(long_message, long_message["message"], true)), trace);

  const auto long_data = json::Document::of(shaper->shape_error(call, error("no kiln", trace)).value());
  const Reply page = page_in(long_data, long_data["message"], true);
  EXPECT_EQ(page["also"]["message"].string(), "no kiln");
  EXPECT_TRUE(page.body.ends_with("zinc-41"));
}

}  // namespace
}  // namespace weir::results
