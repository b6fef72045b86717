#include "weir/audit/weigh.hpp"

#include <gmock/gmock.h>

#include "weir/audit/host_limits.hpp"
#include "weir/audit/words.hpp"
#include "weir/json/build.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::audit {
namespace {

using json::Document;
using testing::ElementsAre;

ResultText result_of(const std::string& text, json::Object members = {}) {
  members.add("content", json::Array().add(json::Object().add("type", "text").add("text", text)));
  return ResultText(members.document().root());
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) {
    all += text;
  }
  return all;
}

std::vector<std::string> field_names(const std::string& text) {
  std::vector<std::string> names;
  for (const Field& field : Scales(1).result_fields(result_of(text))) {
    names.push_back(field.name);
  }
  return names;
}

bool overflows_on(std::string_view host, const ResultText& result, const hosts::Profiles& profiles = {}) {
  return overflows(HostLimits::of(**profiles.find(host)), result);
}

TEST(Weigh, ReadsJsonAsAHostWritesItAgain) {
  EXPECT_EQ(as_read(Document::of(R"({ "\u5de5": ["\u003cb\/", 1.50, {}], "q": "\"\n" })").root()),
            R"({"工":["<b/",1.50,{}],"q":"\"\n"})");
}

TEST(Weigh, KeepsWhatHostsHideOutOfTheDefinition) {
  const Costs costs = Scales(1).definition(
      Document::of(R"({"title":"Get","inputSchema":{"type":"object"},"name":"get"})").root());
  EXPECT_EQ(costs.definitions, tokens::count(R"({"name":"get","inputSchema":{"type":"object"}})"));
  EXPECT_EQ(costs.extras, tokens::count(R"({"title":"Get"})"));
  EXPECT_EQ(costs.descriptions, 0);
}

TEST(Weigh, CountsTheLargerHalfAsTheResultAndNoImage) {
  const auto result = Document::of(R"({"content":[{"type":"text","text":"Done"},
      {"type":"image","mimeType":"image/png","data":"AAAABBBBCCCC"}],"structuredContent":{"ids":[1,2,3]}})");
  const ResultText text(result.root());
  EXPECT_EQ(Scales(1).result(text).results, tokens::count(R"({"ids":[1,2,3]})"));
  EXPECT_EQ(Scales(1).result(text).extras, 1);
  EXPECT_THAT(text.whole, testing::Not(testing::HasSubstr("AAAA")));
}

TEST(Weigh, FindsHeavyFieldsInsideWrappersAndGrids) {
  const std::string record = R"({"id":7,"body":"one two three four five six","user":{"login":"ada"}})";
  EXPECT_THAT(field_names(R"({"data":{"items":[)" + repeated(record + ',', 40) + record + "]},\"n\":1}"),
              ElementsAre("data.items[].body", "data.items[].user", "data.items[].id"));
  EXPECT_THAT(field_names("id,note\n" + repeated("7,one two three four\n", 20)),
              ElementsAre("[].note", "[].id"));
  EXPECT_THAT(field_names("Only a sentence."), ElementsAre());
}

TEST(HostLimits, CountInEachHostsOwnUnit) {
  EXPECT_FALSE(overflows_on("claude-code", result_of(repeated("汉", 50'000))));
  EXPECT_TRUE(overflows_on("claude-code", result_of(repeated("x", 50'001))));
  EXPECT_TRUE(overflows_on("claude-code", result_of(repeated("😀", 25'001))));
  EXPECT_FALSE(overflows_on("gemini-cli", result_of(repeated("汉", 21'831))));
  EXPECT_TRUE(overflows_on("gemini-cli", result_of(repeated("汉", 21'832))));
  EXPECT_FALSE(overflows_on("codex-code", result_of(repeated("x", 39'961))));
  EXPECT_TRUE(overflows_on("codex-code", result_of(repeated("x", 39'962))));
  EXPECT_TRUE(overflows_on("opencode", result_of(repeated("x\n", 2001))));
  EXPECT_FALSE(overflows_on("windsurf", result_of(repeated("x", 500'000))));
}

TEST(HostLimits, ApplyToTheHalfThatTheHostShows) {
  const auto large = json::Object().add("text", repeated("x", 60'000));
  const ResultText structured = result_of("Done", json::Object().add("structuredContent", large));
  EXPECT_TRUE(overflows_on("claude-code", structured));
  EXPECT_FALSE(overflows_on("gemini-cli", structured));
  const ResultText error = result_of(repeated("x", 45'000), json::Object().add("isError", true));
  EXPECT_TRUE(overflows_on("claude-code", error));
  EXPECT_FALSE(overflows_on("gemini-cli", error));
}

TEST(HostLimits, FollowTheUsersProfiles) {
  hosts::Profiles profiles;
  profiles.edit("vscode").max_bytes = 30'000;
  profiles.edit("mine").max_bytes = 2000;
  const ResultText result = result_of(repeated("x", 20'000));
  EXPECT_TRUE(overflows_on("vscode", result));
  EXPECT_FALSE(overflows_on("vscode", result, profiles));
  EXPECT_TRUE(overflows_on("mine", result, profiles));
}

TEST(HostLimits, AreKnownForEveryBuiltInProfileAndLooserThanIt) {
  const hosts::Profiles profiles;
  for (const hosts::Profile& profile : profiles.all()) {
    const HostLimits limits = HostLimits::of(profile);
    EXPECT_GT(std::min(limits.bytes, limits.characters), profile.max_bytes) << profile.name;
    EXPECT_TRUE(profile.clients.empty() || !result_cap(limits).empty() || limits.tools != results::unlimited)
        << profile.name;
  }
}

TEST(Words, NeverRoundSomethingToNothing) {
  EXPECT_EQ(change(100'000, 10), "-99%");
  EXPECT_EQ(change(100, 130), "+30%");
  EXPECT_EQ(change(0, 130), "");
  EXPECT_EQ(share(1, 200'000), "<0.1%");
  EXPECT_EQ(share(19'990, 200'000), "10%");
}

}  // namespace
}  // namespace weir::audit
