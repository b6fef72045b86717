#include "weir/results/records/table.hpp"

#include <random>

#include <gtest/gtest.h>

#include "unit/results/records/listed.hpp"
#include "weir/base/text.hpp"
#include "weir/results/records/fields.hpp"

namespace weir::results::records {
namespace {

using Names = std::vector<std::string>;

std::string render(const Table& table, const List& list) {
  std::string text = table.header();
  for (const json::Value record : list.records) {
    table.append_row(text += '\n', record);
  }
  return text;
}

std::string rendered(const std::string& text) {
  const Listed listed(text);
  return render(choose_table(listed.list), listed.list);
}

Table table_for(const std::string& text, const Preferences& preferences = {}) {
  return choose_table(Listed(text).list, preferences);
}

std::string columns_for(const std::string& text, const Preferences& preferences = {}) {
  Names names;
  for (const Column& column : table_for(text, preferences).columns) {
    names.push_back(column.field.name());
  }
  return join(names, " ");
}

std::string tickets() {
  return array_of(30, R"({"url":"https://api.test/t/#","events_url":"https://api.test/t/#/e",
      "notes_url":"https://api.test/t/#/n","html_url":"https://test/t/#","node_id":"MDU6SXNzdWUyODI2NjAwNzc#",
      "id":100#,"title":"Kiln # runs cold","raw_title":"Kiln # runs cold","state":"open","milestone":null,
      "user":{"id":7#,"login":"potter#","avatar_url":"https://test/a/#"},"labels":[{"name":"heat#","color":"f00"}],
      "reactions":{"heart":0,"eyes":0},"created_at":"2026-09-30T08:12:44.#Z"})");
}

TEST(ChooseTable, ShowsASnippetBesideATitleAndADateThatStandsForAState) {
  const std::string tail =
      R"("by":{"id":#,"name":"potter #"},"body":"The glaze ran # and the shelf cracked in the night")";
  EXPECT_TRUE(contains(columns_for(array_of(30, R"({"id":#,"subject":"Kiln # is cold",
      "snippet":"Dear all, the kiln # went out in the night and nobody could light it again",)" +
                                                    tail + "}")),
                       "snippet"));
  std::string orders = array_of(30, R"({"id":#,"title":"Order # of jars","state":"closed",
      "canceled_at":"2026-09-30T08:12:44.#Z",)" +
                                        tail + "}");
  orders.insert(1, R"({"id":99,"title":"One more jar","state":"closed","canceled_at":null},)");
  EXPECT_TRUE(columns_for(orders).starts_with("id title canceled_at")) << columns_for(orders);
}

TEST(ChooseTable, KnowsARecordWithNoNameByItsLabels) {
  const std::string columns = columns_for(array_of(30, R"({"startsAt":"2026-09-30T08:12:44.#Z",
      "labels":{"rulename":"Cold#","severity":"level#","job":"kiln"},"annotations":{"summary":"Shelf # cracked"}})"));
  EXPECT_TRUE(columns.starts_with("annotations.summary labels.severity")) << columns;
}

TEST(ChooseTable, KeepsWhatPeopleActOn) {
  const Table table = table_for(tickets());
  EXPECT_EQ(table.header(), R"(["id","title","user.login","labels[].name","created_at"])");
  EXPECT_EQ(table.same, R"({"state":"open"})");
  EXPECT_EQ(table.omitted,
            "raw_title *_url user.{id,avatar_url} labels[].color url reactions.* node_id milestone");
}

TEST(ChooseTable, DropsWhatItIsToldTo) {
  const Names drop = {"user", "labels.name", "*_at", "state"};
  const Table table = table_for(tickets(), {.drop = drop});
  EXPECT_EQ(table.header(), R"(["id","title"])");
  EXPECT_EQ(table.same, "");
  EXPECT_TRUE(contains(table.omitted, "user.*"));
}

TEST(ChooseTable, FindsTheRecordInsideItsHolders) {
  EXPECT_EQ(
      columns_for(array_of(
          30, R"({"metadata":{"name":"web-#","namespace":"n#","uid":"6f9619ff-8b86-d011-b42d-00c04fc964f#"},
                                         "status":{"phase":"p#","a":null,"b":null,"c":null}})")),
      "metadata.name status.phase metadata.namespace");
  EXPECT_EQ(
      columns_for(array_of(
          30,
          R"({"added_by":{"id":"u#"},"track":{"id":"t#","name":"Song #","artists":[{"id":#,"name":"Band #"}]}})")),
      "track.id track.name track.artists[].name added_by.id");
}

TEST(ChooseTable, ReadsNamesQualifiedByTheListsOwn) {
  EXPECT_EQ(columns_for(R"({"Kilns":)" + array_of(30, R"({"SiteId":"s#","KilnStatus":"hot#","KilnId":"k#",
                            "Tags":[{"Key":"Name","Value":"Big #"}]})") +
                        "}"),
            "KilnId Tags[Key=Name].Value KilnStatus SiteId");
}

TEST(ChooseTable, ReducesTypedPropertiesToTheirValues) {
  EXPECT_EQ(columns_for(array_of(30, R"({"id":"p#","properties":{
      "Glaze":{"id":"x","type":"select","select":{"id":"s#","name":"blue #"}},
      "Pot":{"id":"title","type":"title","title":[{"type":"text","text":{"content":"Pot #"},"plain_text":"Pot #"}]}}})")),
            "id properties.Pot.title[].plain_text properties.Glaze.select.name");
}

TEST(ChooseTable, KeepsAnIdentifierThatOtherCallsTake) {
  const std::string files =
      array_of(30, R"({"sha":"24bc8368330eab1abdc878c07f9978f1ab7b478#","filename":"f#.c","links":{}})");
  const std::string text = files.substr(0, files.size() - 1) + R"(,{"links":{"self":1}}])";
  const Names parameters = {"owner", "blob_sha"};
  EXPECT_EQ(columns_for(text), "filename");
  EXPECT_EQ(columns_for(text, {.parameter_names = parameters}), "sha filename");
}

TEST(ChooseTable, NeverClipsAnIdentifier) {
  const std::string id(600, 'x');
  const std::string text =
      rendered(array_of(2, R"({"id":")" + id + R"(#","message":"Say # )" + id + R"(","meta":{"a":null}})"));
  EXPECT_TRUE(contains(text, '"' + id + "2\""));
  EXPECT_TRUE(contains(text, clip_marker));
}

TEST(ChooseTable, SameIsTrueOfEveryRecord) {
  const std::string most = numbered(5000, R"({"id":#,"state":"open","user":{"login":"a"}})");
  EXPECT_EQ(table_for('[' + most + ']').same, R"({"state":"open","user.login":"a"})");
  const Table table = table_for('[' + most + R"(,{"id":0,"state":"shut","rare":[]}])");
  EXPECT_EQ(table.same, "");
  EXPECT_EQ(table.omitted, "rare");
}

TEST(ChooseTable, NarrowFlatRowsKeepEveryColumn) {
  EXPECT_EQ(rendered(R"([{"etag":"a","t":null,"fee":2.50},{"etag":"a","t":""},{"etag":"a","t":"null"}])"),
            "[\"etag\",\"t\",\"fee\"]\n[\"a\",null,2.50]\n[\"a\",\"\",null]\n[\"a\",\"null\",null]");
  EXPECT_EQ(rendered(R"({"columns":["a","b"],"rows":[[1,2],[3]]})"), "[\"a\",\"b\"]\n[1,2]\n[3,null]");
}

TEST(ChooseTable, ShowsRecordsThatAreNotObjects) {
  EXPECT_EQ(rendered(R"([{"a":1},"b"])"), "[\"a\",\"_value\"]\n[1,null]\n[null,\"b\"]");
  EXPECT_EQ(rendered(R"([{"a":1},{},null])"), "[\"a\"]\n[1]\n[null]\n[null]");
  EXPECT_EQ(rendered("[{}]"), "[\"_value\"]\n[{}]");
  EXPECT_EQ(rendered("[[1,2],[3,4]]"), "[\"[0]\",\"[1]\"]\n[1,2]\n[3,4]");
  EXPECT_EQ(rendered(R"({"k1":{"id":"k1","n":1},"k2":{"id":"k2","n":2}})"),
            "[\"_key\",\"n\"]\n[\"k1\",1]\n[\"k2\",2]");
}

TEST(ChooseTable, StaysBriefWithTenThousandKeys) {
  const Table table = table_for(array_of(10000, R"({"id":#,"key_#":1})"));
  EXPECT_EQ(table.columns.front().field.name(), "id");
  EXPECT_LE(table.columns.size(), 12);
  EXPECT_LT(table.omitted.size(), 600);
  EXPECT_TRUE(table.omitted.ends_with(" more"));
}

TEST(TableOf, ShowsTheFieldsNamedInFull) {
  const std::string body(900, 'x');
  const Listed listed(R"([{"body":")" + body + R"(","user":{"id":1,"team":{"n":2}}}])");
  EXPECT_EQ(render(table_of(listed.list, Names{"user.*", "Body"}).value(), listed.list),
            "[\"user.id\",\"user.team\",\"body\"]\n[1,{\"n\":2},\"" + body + "\"]");
  EXPECT_EQ(table_of(listed.list, Names{"bdy"}).error().message, R"(no field "bdy"; nearest: body)");
}

/// Values from few keys and few scalars, so that records agree and differ in every way.
std::string random_value(std::mt19937& random, int depth) {
  const Names scalars = {"null", "1", R"("open")", R"("open")", R"("two words")", "true", R"("")"};
  const Names keys = {"id", "name", "state", "user", "fields", "Key", "Value", "type", "a.b", "labels"};
  const std::size_t kind = depth == 0 ? 0 : depth > 3 ? 9 : random() % 7;
  if (kind > 2) {
    return scalars[random() % scalars.size()];
  }
  Names items(random() % 6);
  for (std::string& item : items) {
    item = (kind < 2 ? '"' + keys[random() % keys.size()] + "\":" : "") + random_value(random, depth + 1);
  }
  return kind < 2 ? '{' + join(items, ",") + '}' : '[' + join(items, ",") + ']';
}

void expect_truthful(const Listed& listed) {
  const Table table = choose_table(listed.list);
  const Fields fields(listed.list);
  ASSERT_FALSE(table.columns.empty());
  for (const Column& column : table.columns) {
    EXPECT_EQ(fields.resolve(column.field.name()).value().name(), column.field.name());
    EXPECT_EQ(std::ranges::count(split(table.omitted, ' '), column.field.name()), 0);
  }
  const std::string text = render(table, listed.list);
  for (const std::string_view line : split(text, '\n')) {
    EXPECT_EQ(json::Document::of(std::string(line)).root().size(), table.columns.size());
  }
  const json::Document same = json::Document::of(table.same.empty() ? "{}" : table.same);
  for (const json::Value member : same.root()) {
    const Field field = fields.resolve(member.key()).value();
    for (const json::Value record : listed.list.records) {
      const Cell cell = field.cell(record);
      EXPECT_EQ(cell.text.value_or(cell.value.compact()), member.raw());
    }
  }
  for (const Field& field : fields.top()) {
    EXPECT_TRUE(contains(table.header() + table.same + table.omitted, field.name()) ||
                contains(table.omitted, "+"))
        << field.name();
  }
}

TEST(ChooseTable, IsTruthfulForAnyRecords) {
  std::mt19937 random(7);
  for (int round = 0; round < 2000; ++round) {
    const std::string twice = random_value(random, 0);
    const std::string third = round % 2 == 0 ? twice : random_value(random, 0);
    const std::string text = '[' + join(Names{twice, twice, third}, ",") + ']';
    SCOPED_TRACE(text);
    const Listed listed(text);
    expect_truthful(listed);
  }
}

TEST(ChooseTable, LetsNestedAndQualifiedFieldsStandInForPlainOnes) {
  const std::string columns =
      columns_for(array_of(40, R"({"id":#,"log":{"level":"l#"},"message":"It broke #","values":)" +
                                   array_of(40, "#") + R"(,"last_seen":"2026-01-01T00:00:#Z"})"));
  EXPECT_EQ(columns, "id log.level last_seen message");
}

TEST(ChooseTable, ReadsTheEndOfAChineseName) {
  EXPECT_EQ(columns_for(array_of(40, R"({"fields":{"工时":#,"任务状态":"s#","任务名称":"修复#"},"id":#})")),
            "id fields.任务名称 fields.任务状态 fields.工时");
}

TEST(ChooseTable, ShowsTheHeadingsOfGroupsAndCountsThoseWithNoRows) {
  const std::string cracks = array_of(9, R"({"id":#,"depth":2#})");
  const std::string text = R"([{"file":"a"},{"file":"b","cracks":)" + cracks +
                           R"(},{"file":"c","cracks":[]},)" + R"({"file":"d","cracks":)" + cracks + "}]";
  const std::string rows = rendered(text);
  EXPECT_TRUE(rows.starts_with("[\"id\",\"depth\",\"[].file\"]\n[1,21,\"b\"]\n")) << rows;
  EXPECT_TRUE(rows.ends_with("[9,29,\"d\"]")) << rows;
  EXPECT_EQ(table_for(text).omitted, "+2 groups with no rows");
  const Names drop = {"file"};
  EXPECT_EQ(columns_for(text, {.drop = drop}), "id depth");
}

TEST(ChooseTable, ShowsANumberThatIsAlsoTheKeyOnce) {
  EXPECT_EQ(columns_for('{' + numbered(3, R"("10#":{"id":10#,"name":"n#"})") + '}'), "_key name");
}

TEST(ChooseTable, ShowsWhatAFindingIsAboutAndHowSevere) {
  EXPECT_EQ(
      columns_for(array_of(
          9,
          R"({"package":{"uuid":"p#","name":"glaze#","version":"1.#.0","size":7},)"
          R"("advisory":{"advId":"A-#","title":"Crack #","severity":"high#","description":"It cracks when it cools #"}})")),
      "advisory.advId advisory.title advisory.severity package.name package.version advisory.description");
  const std::string beside_state = columns_for(array_of(
      60,
      R"({"id":#,"title":"Kiln # runs cold","triage":{"status":"new#","by":0},"rule":{"id":#,"severity":"high#"}})"));
  EXPECT_TRUE(contains(beside_state, "rule.severity triage.status")) << beside_state;
}

TEST(ChooseTable, ShowsTheTextThatIsMostOfARecordWhateverItsName) {
  const std::string columns = columns_for(array_of(
      60, R"({"id":#,"username":"ada","created_at":"2026-09-30T08:12:44.#Z","seen":{},"cooked":"# )" +
              numbered(40, "some words #") + "\"," + numbered(20, R"("size_#":#)") + '}'));
  EXPECT_TRUE(columns.ends_with("cooked")) << columns;
}

TEST(ChooseTable, TakesNoLargeObjectForAState) {
  EXPECT_EQ(columns_for(
                array_of(9, R"({"id":#,"text":"Fired # pots","quoted_status":{"id":#,"user":{"name":"a#"},)" +
                                numbered(12, R"("f#":0)") + "}}")),
            "id text");
}

TEST(ChooseTable, KnowsAMatchByTheThingsThatItJoins) {
  EXPECT_EQ(
      columns_for(array_of(
          9, R"({"flaw":{"id":"F-#"},"jar":{"name":"Jar #"},"author":[{"given":"A#","family":"B#"}]})")),
      "jar.name author[].family flaw.id");
}

}  // namespace
}  // namespace weir::results::records
