#include "weir/results/records/upstream.hpp"

#include <gtest/gtest.h>

#include "unit/results/records/listed.hpp"

namespace weir::results::records {
namespace {

json::Document schema_of(const std::string& properties) {
  return json::Document::of(R"({"type":"object","properties":{)" + properties + "}}");
}

std::string page_of(const std::string& beside, std::size_t count = 3) {
  const std::string records = array_of(count, R"({"id":"r#"})");
  return beside.empty() ? records : R"({"items":)" + records + ',' + beside + '}';
}

/// `EXTENT NEXT_ARGUMENTS`
std::string judge(const std::string& page, const std::string& properties = "",
                  const std::string& arguments = "{}") {
  const Listed listed(page);
  const Upstream upstream =
      read_upstream(listed.list, json::Document::of(arguments).root(), schema_of(properties).root());
  const std::vector<std::string> extents = {"unknown", "complete", "partial", "possibly"};
  return extents[static_cast<int>(upstream.extent)] + ' ' + upstream.next_arguments;
}

constexpr const char* by_cursor = R"("cursor":{"type":"string"})";
constexpr const char* by_page = R"("page":{"type":"integer"},"per_page":{"type":"integer","default":3})";
constexpr const char* by_offset = R"("offset":{"type":"integer"},"limit":{"type":"integer"})";

TEST(Upstream, ShowsOrNamesEveryOtherMember) {
  const std::string cursor(900, 'c');
  const Listed listed(page_of(R"("total_count":553,"next":")" + cursor +
                              R"(","warnings":["slow"],"etag":"e","errors":[")" + cursor +
                              R"("],"meta":{"page":1,"trace":")" + cursor + "\"}"));
  const Upstream upstream = read_upstream(listed.list, {}, {});
  EXPECT_EQ(upstream.members,
            R"({"total_count":553,"next":")" + cursor + R"(","warnings":["slow"],"meta.page":1})");
  std::string left_out;
  for (const Member& member : upstream.left_out) {
    left_out += member.path + ' ';
  }
  EXPECT_EQ(left_out, "etag errors meta.trace ");
  EXPECT_EQ(upstream.total, 553);
}

TEST(Upstream, ReadsEstimatesAndBareTokens) {
  EXPECT_EQ(judge(page_of(R"("resultSizeEstimate":201)")), "partial ");
  // A parameter of that name may be a credential, so it is not filled in.
  EXPECT_EQ(judge(page_of(R"("token":"b2Zmc2V0PTMmc29ydD1uYW1l")"), R"("token":{"type":"string"})"),
            "possibly ");
  EXPECT_EQ(judge(page_of(R"("token":"ETH")")), "unknown ");
}

TEST(Upstream, FollowsCursors) {
  EXPECT_EQ(judge(page_of(R"("response_metadata":{"next_cursor":"c2"})"), by_cursor),
            R"(partial {"cursor":"c2"})");
  EXPECT_EQ(judge(page_of(R"("NextToken":"t")"), R"("next_token":{})"), R"(partial {"next_token":"t"})");
  EXPECT_EQ(judge(page_of(R"("pageInfo":{"hasNextPage":true,"endCursor":"e"})"), R"("before":{},"after":{})"),
            R"(partial {"after":"e"})");
  EXPECT_EQ(judge(page_of(R"("offset":"itr9")"), R"("offset":{"type":"string"})"),
            R"(partial {"offset":"itr9"})");
  EXPECT_EQ(judge(page_of(R"("has_more":true)"), R"("starting_after":{})"),
            R"(partial {"starting_after":"r3"})");
  EXPECT_EQ(judge(page_of(R"("has_more":true,"page_token":"p")"),
                  R"("params":{"properties":{"page_token":{}}})", R"({"params":{"q":1}})"),
            R"(partial {"params":{"q":1,"page_token":"p"}})");
}

TEST(Upstream, ReadsTheQueryOfALink) {
  EXPECT_EQ(judge(page_of(R"("next":"https://a.test/x?limit=3&offset=6")"), by_offset),
            R"(partial {"offset":6})");
  EXPECT_EQ(judge(page_of(R"("links":[{"rel":"next","href":"/x?cursor=a%3D"}])"), by_cursor),
            R"(partial {"cursor":"a="})");
}

TEST(Upstream, CountsOffsetsAndPages) {
  EXPECT_EQ(judge(page_of(R"("total":9)"), by_offset, R"({"offset":3})"), R"(partial {"offset":6})");
  EXPECT_EQ(judge(page_of(R"("total":9)"), by_page), R"(partial {"page":2})");
  EXPECT_EQ(judge(page_of(R"("page":0,"nbPages":2)"), R"("page":{"type":"string"})"),
            R"(partial {"page":"1"})");
}

TEST(Upstream, ALastPageIsPartialButHasNoNext) {
  EXPECT_EQ(judge(page_of(R"("total":9)"), by_offset, R"({"offset":6})"), "partial ");
  EXPECT_EQ(judge(page_of(R"("total":9)"), by_page, R"({"page":3})"), "partial ");
  EXPECT_EQ(judge(page_of(R"("next_cursor":null)"), by_cursor, R"({"cursor":"c"})"), "partial ");
}

TEST(Upstream, BelievesAServerThatSaysItIsDone) {
  for (const char* beside : {R"("total":3)", R"("has_more":false)", R"("next_cursor":"")", R"("isLast":true)",
                             R"("pageInfo":{"hasNextPage":false,"endCursor":"e"})"}) {
    EXPECT_EQ(judge(page_of(beside), by_page), "complete ") << beside;
  }
  EXPECT_EQ(judge(page_of(R"("total_count":3,"incomplete_results":true)")), "partial ");
}

TEST(Upstream, AFullPageWithNoSignalMayBeIncomplete) {
  EXPECT_EQ(judge(page_of(""), by_page), R"(possibly {"page":2})");
  EXPECT_EQ(judge(page_of(""), by_page, R"({"per_page":5})"), "complete ");
  EXPECT_EQ(judge(page_of("", 100), by_page, R"({"per_page":500})"), R"(possibly {"page":2})");
  EXPECT_EQ(judge(page_of("", 30), by_offset), R"(possibly {"offset":30})");
  EXPECT_EQ(judge(page_of("", 30)), "unknown ");
}

TEST(Upstream, TakesNoOtherNumberForATotal) {
  for (const char* beside : {R"("retry_count":40)", R"("total_bytes":900)", R"("id":7,"total":120)",
                             R"("next_billing_date":"x")"}) {
    EXPECT_EQ(judge(page_of(beside)), "unknown ") << beside;
  }
}

TEST(FindLimit, GivesItsNameValueAndMaximum) {
  const json::Document schema =
      schema_of(R"("count":{"type":"boolean"},"maxResults":{"default":25,"maximum":50})");
  const auto limit = find_limit({}, schema.root());
  ASSERT_TRUE(limit);
  EXPECT_EQ(limit->name, "maxResults");
  EXPECT_EQ(limit->value, 25);
  EXPECT_EQ(limit->maximum, 50);
  EXPECT_EQ(find_limit(json::Document::of(R"({"limit":7})").root(), {})->value, 7);
  EXPECT_FALSE(find_limit({}, schema_of(by_cursor).root()));
}

std::string joined(const std::vector<std::string>& texts) {
  std::vector<json::Document> pages;
  pages.reserve(texts.size());
  for (const std::string& text : texts) {
    pages.push_back(json::Document::of(text));
  }
  const auto whole = join_pages(pages);
  return whole ? whole->root().compact() : whole.error().message;
}

TEST(JoinPages, KeepsEveryRecordAndTheLastPaging) {
  EXPECT_EQ(joined({"[1,2]", "[]", "[3.0]"}), "[1,2,3.0]");
  EXPECT_EQ(joined({R"({"d":{"edges":[{"node":{"a":1}}]},"next":"x"})", R"({"d":{"edges":[]},"next":null})"}),
            R"({"d":{"edges":[{"node":{"a":1}}]},"next":null})");
}

TEST(JoinPages, KeepsWhatOnlyEarlierPagesSaid) {
  EXPECT_EQ(joined({R"({"items":[{"a":1}],"warnings":["w"]})", R"({"items":[{"a":2}]})"}),
            R"({"items":[{"a":1},{"a":2}],"earlier_pages":[{"page":1,"members":{"warnings":["w"]}}]})");
}

TEST(JoinPages, RefusesAPageOfAnotherShape) {
  EXPECT_EQ(joined({R"({"items":[1]})", R"({"error":"busy"})"}), "page 2 has no list where the first has it");
}

TEST(Upstream, ReadsPagingWhereverItStandsAndHoweverItIsSpelled) {
  for (const char* beside :
       {R"("info":{"per_page":3,"more_records":true,"sort_by":"id"})",
        R"("extra":{"pagination":{"total":9},"shop":1})", R"("search":{"query":"x","next_results":"?max=7"})",
        R"("jars_links":[{"rel":"next","href":"/x?m=1"}])", R"("more_jars_url":"/x?page=1")",
        R"("ns:totalResults":"9")", R"("IsTruncated":"true")", R"("has_more":1)", R"("found":9)",
        R"("exceededLimit":true)"}) {
    EXPECT_EQ(judge(page_of(beside)), "partial ") << beside;
  }
  EXPECT_EQ(judge(page_of(R"("has_more":0,"next_cursor":"c")")), "complete ");
  EXPECT_EQ(judge(page_of(R"("summary":{"total":9,"passed":8})")), "unknown ");
}

}  // namespace
}  // namespace weir::results::records
