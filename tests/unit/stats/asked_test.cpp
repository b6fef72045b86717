#include "weir/stats/asked.hpp"

#include <gmock/gmock.h>

namespace weir::stats {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Asked, TakesOnlyFieldsFromSql) {
  EXPECT_THAT(
      fields_in_sql("select user.login, count(*) n from t where state = 'secret' group by 1 order by n"),
      ElementsAre("user.login", "state"));
  EXPECT_THAT(fields_in_sql(R"(with big as (select "a b" as size from t x) select max(size) from big)"),
              ElementsAre("a b"));
  EXPECT_THAT(fields_in_sql("select j.value from t, json_each(t.labels) j"), ElementsAre("labels"));
  EXPECT_THAT(fields_in_sql("select line, text from t"), IsEmpty());
  EXPECT_THAT(fields_in_sql("select name from t join rk3x9q2m using (id)"), IsEmpty());
  EXPECT_THAT(fields_in_sql("with made(up) as (select 1) select up from made"), IsEmpty());
}

TEST(Asked, TakesAFieldFromAPathIntoTheList) {
  EXPECT_EQ(field_in_path("[3].body", "items"), "body");
  EXPECT_EQ(field_in_path("items[id=secret].files[0].name", "items"), "files[].name");
  EXPECT_EQ(field_in_path("data.edges[2].node.body", "data.edges[].node"), "body");
  EXPECT_EQ(field_in_path("facets[0].name", "items"), "");
  EXPECT_EQ(field_in_path("[3]", ""), "");
  EXPECT_EQ(field_in_path("[3].labels['a.b']", ""), "");
}

TEST(Asked, RefusesFieldsThatHoldAValueOrAStar) {
  EXPECT_TRUE(is_plain_field("labels[].名字"));
  EXPECT_FALSE(is_plain_field("Tags[Key=secret].Value"));
  EXPECT_FALSE(is_plain_field("user.*"));
  EXPECT_EQ(field_key("Labels[].name"), field_key("labels.name"));
}

}  // namespace
}  // namespace weir::stats
