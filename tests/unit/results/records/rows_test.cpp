#include "weir/results/records/rows.hpp"

#include <gtest/gtest.h>

#include "unit/results/records/listed.hpp"

namespace weir::results::records {
namespace {

std::string rewritten(const std::string& text) {
  const Listed listed(text);
  const auto records = rewrite_as_records(listed.document.root(), listed.list);
  return records ? records->document.root().compact() : "as it was";
}

TEST(RewriteAsRecords, ReadsAHeaderRowAboveNumbers) {
  EXPECT_EQ(rewritten(R"({"values":[["name","n","n"],["a","1",2.50],["b","2"]],"range":"A"})"),
            R"({"values":[{"name":"a","n":"1","n_2":2.50},{"name":"b","n":"2"}],"range":"A"})");
}

TEST(RewriteAsRecords, TakesNoRecordForAHeader) {
  for (const char* text : {R"([["a","x"],["b","y"],["c","z"]])", R"([["a","1"],["b","2"],["c","3"]])",
                           R"([["a","n/a"],["b","2"],["c","3"]])", R"([["a",""],["b",2],["c",3]])",
                           R"([["a","n"],["b",2],["c",3,4]])", R"([["a","n"],["b",2],["c",3],7])"}) {
    EXPECT_EQ(rewritten(text), "as it was") << text;
  }
}

TEST(RewriteAsRecords, OpensBoxedCells) {
  EXPECT_EQ(rewritten(R"({"columns":["a","b"],"rows":[{"d":[{"v":"a"},{"v":"b"}]},{"d":[{"v":1},{}]}]})"),
            R"({"columns":["a","b"],"rows":[{"a":1,"b":null}]})");
  EXPECT_EQ(rewritten(R"({"meta":["a","b"],"rows":[[{"long":1},{"isNull":true}]]})"),
            R"({"meta":["a","b"],"rows":[{"a":1,"b":null}]})");
  EXPECT_EQ(rewritten(R"([{"tags":[{"name":"a"}]},{"tags":[{"name":"b"}]}])"), "as it was");
}

TEST(RewriteAsRecords, JoinsPairs) {
  EXPECT_EQ(rewritten(R"([[{"field":"a","value":1},{"field":"b","value":2}],[{"field":"b","value":3}]])"),
            R"([{"a":1,"b":2},{"b":3}])");
  EXPECT_EQ(rewritten(R"([[{"field":"a","value":1},{"field":"a","value":2}]])"), "as it was");
}

TEST(RewriteAsRecords, JoinsOnlyLongArraysOfOneLength) {
  const auto columns = [](std::size_t days, std::size_t amounts) {
    return R"({"day":)" + array_of(days, R"("d#")") + R"(,"mm":)" + array_of(amounts, "#") + "}";
  };
  EXPECT_EQ(rewritten(columns(12, 12)), array_of(12, R"({"day":"d#","mm":#})"));
  EXPECT_EQ(rewritten(columns(12, 13)), "as it was");
  EXPECT_EQ(rewritten(columns(3, 3)), "as it was");
}

}  // namespace
}  // namespace weir::results::records
