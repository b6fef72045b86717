#include "weir/results/text/kind.hpp"

#include <gtest/gtest.h>

#include "unit/results/text/samples.hpp"

namespace weir::results::text {
namespace {

void expect_kind(Kind kind, std::initializer_list<std::string_view> patterns) {
  for (const std::string_view pattern : patterns) {
    EXPECT_EQ(kind_of(repeated(pattern, 300)), kind) << pattern;
  }
}

TEST(KindOf, KnowsLogs) {
  expect_kind(Kind::log, {
                             "2026-03-01T10:00:00.5Z if (step{0}) {{\n",
                             "Mar  1 10:00:00 kiln sshd[{0}]: session opened\n",
                             "web-1  | INFO started worker {0}\n",
                             "I0301 10:00:00.000001 {0} sync.go:12] synced\n",
                             "10.0.0.1 - - [01/Mar/2026:10:00:00 +0000] \"GET /{0} HTTP/1.1\" 200 5\n",
                             "level=info msg=\"served\" n={0}\n",
                             "[{0}/300] Building CXX object a{0}.o\n",
                             "=== RUN   TestA{0}\n--- PASS: TestA{0} (0.00s)\n",
                             "tests/test_a.py::test_{0} PASSED [ 10%]\n",
                             "\x1b[32mdone\x1b[0m part {0}\n",
                             "[信息] 第{0}批已处理\n",
                         });
  EXPECT_EQ(kind_of(repeated("part {0}\n", 300) + "Process exited with code 2\n"), Kind::log);
  const std::string code = repeated("    size = len(part{0})\n", 300);
  EXPECT_EQ(kind_of(code + "Done. Your build exited with 1.\n"), Kind::log);
  EXPECT_EQ(kind_of(code + "Fail(\"the build failed\");\n"), Kind::other);
  EXPECT_EQ(kind_of(code + "die 'the build failed'\n"), Kind::other);
}

TEST(KindOf, LeavesSourceCodeAndDataAlone) {
  expect_kind(Kind::other,
              {
                  "if (!ok{0})\r\n\treturn  -1;\r\n",
                  "# Handle the error of this step\n\ndef f{0}(x):\n    log.error(\"ERROR failed\")\n",
                  "# Set up the next part\n\nexport A{0}=1\necho \"ERROR: it failed\"\n",
                  "# The name of this service\n\nname{0}: the one that we use\nports:\n  - 80\n",
                  "# All of these lines are\n# one long comment {0}\nword\n",
                  "containers:\n- image: kiln:{0}\n- image: oven:{0}\n",
                  "src/a.c:{0}:  log(ERROR, \"failed\");\n",
                  "  {0} | return total + 1\n",
                  "  | Case{0} of int\n",
                  "ERROR = {0}\nWARNING = 2\n",
                  "# Part {0}\n\ncomplete -c kiln -d 'Say how hot it is now'\n",
                  "2026-03-01 10:00:00,ada,{0}\n",
                  "INSERT INTO t VALUES ({0}, '2026-03-01 10:00:00 ERROR');\n",
                  "\x1b[35mint\x1b[0m a{0} = 1;\n",
                  "<div className=\"a\">{{item{0}}}</div>\n",
                  "\n",
              });
  const std::string prose = repeated("This explains the module at some length.\n", 300);
  EXPECT_EQ(kind_of("\"\"\"\n" + prose + "\"\"\"\n"), Kind::other);
  EXPECT_EQ(kind_of("# Licence\npackage Kiln;\n\n" + prose), Kind::other);
  EXPECT_EQ(kind_of("patch = '''\n@@ -1 +1 @@\n" + repeated("+line {0}\n", 300)), Kind::other);
}

TEST(KindOf, KnowsDocuments) {
  expect_kind(Kind::prose,
              {
                  "## Part {0}\n\nCall it like this to start.\n\n```js\nf();\ng();\nh();\n```\n\n",
                  "Part {0}\n======\n\nCall it like this::\n\n    x = f()\n    y = g()\n\n",
                  "## 第{0}节\n\n这里说明如何安装和使用。\n\n",
              });
  expect_kind(Kind::html, {"<!DOCTYPE html>\n<p>{0}\n", "Contents of the page:\n<html><p>{0}",
                           "<div><h2>{0}</h2></div>"});
  expect_kind(Kind::diff, {"diff --git a/{0} b/{0}\n--- a/{0}\n+++ b/{0}\n@@ -1 +1 @@\n-a();\n+b();\n"});
  expect_kind(Kind::snapshot, {"  uid=1_{0} StaticText \"vase\"\n"});
  EXPECT_EQ(kind_of("### Page\n```yaml\n" + shop_snapshot(0) + "```\n"), Kind::snapshot);
}

}  // namespace
}  // namespace weir::results::text
