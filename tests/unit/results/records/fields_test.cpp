#include "weir/results/records/fields.hpp"

#include <gtest/gtest.h>

#include "unit/results/records/listed.hpp"
#include "weir/json/escape.hpp"

namespace weir::results::records {
namespace {

using Names = std::vector<std::string>;

Names names_of(const std::vector<Field>& fields) {
  Names names;
  for (const Field& field : fields) {
    names.push_back(field.name());
  }
  return names;
}

/// `NAME=VALUE` for the first record, or the error.
std::string read(const std::string& text, std::string_view name) {
  const Listed listed(text);
  const Result<Field> field = Fields(listed.list).resolve(name);
  if (!field) {
    return field.error().message;
  }
  const Cell cell = field->cell(listed.list.records.front());
  return field->name() + '=' + cell.text.value_or(cell.value.compact());
}

TEST(Fields, ListsThoseOfEveryRecord) {
  const Listed listed(R"([{"id":1,"user":{"login":"a"}},{"labels":[{"name":"x"}],"id":2}])");
  const Fields fields(listed.list);
  EXPECT_EQ(names_of(fields.top()), (Names{"id", "user", "labels"}));
  EXPECT_EQ(names_of(fields.all()), (Names{"id", "user", "user.login", "labels", "labels[].name"}));
}

TEST(Fields, EachOddKeyHasASpellingOfItsOwn) {
  const Names keys = {"a.b",  "a",      "A", "",    "x[0]", "x", "it's", "q'.\\",
                      "_key", "_value", "$", "a b", "é\n",  "*", "]"};
  std::string record;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    record += (i == 0 ? "" : ",") + json::quote(keys[i]) + ':' + std::to_string(i);
  }
  for (const std::string& text : {"[{" + record + "}]", R"([{"id":0,"in":{)" + record + "}}]"}) {
    const Listed listed(text);
    const Names names = names_of(Fields(listed.list).all());
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const std::string& name = names[names.size() - keys.size() + i];
      EXPECT_EQ(read(text, name), name + '=' + std::to_string(i));
    }
  }
}

TEST(Fields, ADottedKeyStaysApartFromANestedOne) {
  const std::string text = R"([{"a.b":1,"a":{"b":2}}])";
  EXPECT_EQ(read(text, "a.b"), "a.b=2");
  EXPECT_EQ(read(text, "['a.b']"), "['a.b']=1");
}

TEST(Fields, AKeyIsOneFieldHoweverItIsEscaped) {
  const Listed listed(R"([{"\u0061":1},{"a":2},{"\\u0061":3}])");
  EXPECT_EQ(names_of(Fields(listed.list).top()), (Names{"a", "\\u0061"}));
}

TEST(Fields, GathersThroughArraysAsCompactJson) {
  const std::string text =
      R"([{"id":1,"a":[{"b":[{"c": { "d": 1.50 }},{}]},{"b":[{"c":null}]}],"e":[]},{"e":[{"f":1}],"g":[{"h":1}]}])";
  EXPECT_EQ(read(text, "a[].b[].c"), R"(a[].b[].c=[{"d":1.50},null])");
  EXPECT_EQ(read(text, "e[].f"), "e[].f=[]");
  EXPECT_EQ(read(text, "g[].h"), "g[].h=");
}

TEST(Fields, ReadsNamesLeniently) {
  const std::string text = R"({"items":[{"createdAt":1,"Price [USD]":2,"labels":[{"name":"x"},{"name":"y"}],
      "metadata":{"uid":3,"labels":{"app.io/name":"web"}},"Tags":[{"Key":"Name","Value":"db"}]}]})";
  EXPECT_EQ(read(text, "labels.name"), R"(labels[].name=["x","y"])");
  EXPECT_EQ(read(text, "labels[-1].name"), R"(labels[-1].name="y")");
  EXPECT_EQ(read(text, "labels[:1].name"), R"(labels[0:1].name=["x"])");
  EXPECT_EQ(read(text, "metadata.labels.app.io/name"), R"(metadata.labels['app.io/name']="web")");
  EXPECT_EQ(read(text, "created_at"), "createdAt=1");
  EXPECT_EQ(read(text, "items[].createdAt"), "createdAt=1");
  EXPECT_EQ(read(text, "Price [USD]"), "['Price [USD]']=2");
  EXPECT_EQ(read(text, "uid"), "metadata.uid=3");
  EXPECT_EQ(read(text, "Tags.Name"), R"(Tags[Key=Name].Value="db")");
}

TEST(Fields, NeverGuesses) {
  const std::string text = R"([{"ID":1,"id":2,"milestone":{"state":"open"},"title":"t"}])";
  EXPECT_EQ(read(text, "Id"), R"("Id" could be any of: ID, id)");
  EXPECT_EQ(read(text, "titel"), R"(no field "titel"; nearest: title)");
  EXPECT_EQ(read(text, "state"), R"(no field "state"; nearest: milestone.state, title)");
  EXPECT_EQ(read(text, "zzzz"),
            R"(no field "zzzz"; the fields are: ID, id, milestone, title, milestone.state)");
}

TEST(Fields, NamesKeysValuesAndPositions) {
  EXPECT_EQ(read(R"({"k1":{"a":1},"k2":{"a":2}})", "_key"), "_key=k1");
  EXPECT_EQ(read("[7,8]", "value"), "_value=7");
  EXPECT_EQ(read("[[7,8]]", "[1]"), "[1]=8");
  EXPECT_EQ(read(R"({"columns":["a","b"],"rows":[[1,{"c":2}]]})", "b.c"), "b.c=2");
}

TEST(Fields, ReachesKeysTooManyToList) {
  EXPECT_EQ(read(R"([{"id":1,"map":{)" + numbered(1500, R"("k#":#)") + "}}]", "map.k1500"), "map.k1500=1500");
}

}  // namespace
}  // namespace weir::results::records
