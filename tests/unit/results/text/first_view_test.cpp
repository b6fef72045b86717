#include "weir/results/text/first_view.hpp"

#include <random>

#include <gtest/gtest.h>

#include "unit/results/text/samples.hpp"
#include "weir/base/text.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/text/lines.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::results::text {
namespace {

/// Without the beginning that may follow it.
std::string outline_of(const std::string& text, Kind kind) {
  const std::string body = first_view(text, kind, Room{.tokens = 900})->body;
  return body.substr(0, body.find("-- lines"));
}

TEST(FirstView, OutlinesMarkdownThenBeginsExactly) {
  const std::string text =
      "---\n# note\n---\n# Kiln\r\n\n````sh\n```\n# comment\n````\n<!--\n# hidden\n-->\n\n"
      "Firing\n------\n#tag\n### [Cones](http://x)\n\n第二章 釉\n";
  EXPECT_EQ(outline_of(text, Kind::prose), "4: # Kiln\n14: ## Firing\n17: ### Cones\n19: # 第二章 釉\n");
  const auto view = first_view(text, Kind::prose, Room{.tokens = 900});
  EXPECT_TRUE(view->body.ends_with("-- lines 1-18 --\n" + text.substr(0, view->beginning)));
}

TEST(FirstView, ThinsAnOutlineByDepth) {
  const std::string part = "## Part {0}\n" + repeated("### Section {0}\n#### Detail\n", 100);
  const auto view = first_view(repeated(part, 5), Kind::prose, Room{.tokens = 900});
  for (int i = 0; i < 5; ++i) {
    EXPECT_TRUE(contains(view->body, fmt::format("{}: ## Part {}", (201 * i) + 1, i + 1)));
  }
  EXPECT_FALSE(contains(view->body, ": #### "));
  EXPECT_TRUE(contains(view->body, "2: ### Section 1 (+"));
  EXPECT_TRUE(contains(view->shows, "of 1005 entries"));
}

TEST(FirstView, GivesWayToSlices) {
  EXPECT_FALSE(first_view("No headings here.\n", Kind::prose, Room{.tokens = 900}));
  EXPECT_FALSE(first_view("# comment\n", Kind::other, Room{.tokens = 900}));
}

TEST(FirstView, OutlinesHtml) {
  const std::string page =
      "<title>Kiln</title>\n<script>'<h1>no</h1>'</SCRIPT><!-- <h2>no</h2> -->\n<main id=m>\n"
      "<H2 id=a>Firing\n <code>cones</code><a href=#a>#</a></H2>";
  EXPECT_EQ(outline_of(page, Kind::html), "1: title Kiln\n3: <main id=m>\n4: h2 Firing cones\n");
  EXPECT_EQ(outline_of(repeated("<div>", 200'000) + "<h1>Deep", Kind::html), "1: h1 Deep\n");
}

TEST(FirstView, OutlinesASnapshotWithRefsAndKeepsALateDialog) {
  const std::string outline =
      outline_of(shop_snapshot(0) + "  - dialog \"Sign in\" [ref=e900]:\n", Kind::snapshot);
  EXPECT_TRUE(outline.starts_with("1: [ref=e1] main\n2: h1 \"Shop\"\n4: [ref=e2] button Buy vase 1 (+"))
      << outline;
  EXPECT_TRUE(outline.ends_with("2004: [ref=e900] dialog \"Sign in\"\n")) << outline;
  EXPECT_EQ(
      outline_of("uid=1_0 RootWebArea \"Shop\"\n  uid=1_1 heading \"Vases\" level=\"2\"\n", Kind::snapshot),
      "1: uid=1_0 RootWebArea \"Shop\"\n2: uid=1_1 h2 \"Vases\"\n");
}

TEST(FirstView, ListsADiffByFile) {
  const std::string diff =
      "diff --git a/a.sql b/a.sql\n--- a/a.sql\n+++ b/a.sql\n@@ -1,2 +1,3 @@\n--- note\n+++ note\n+x\n y\n"
      "diff --git a/old b/new name\nrename from old\nrename to new name\n"
      "diff --git a/gone b/gone\ndeleted file mode 100644\n--- a/gone\n+++ /dev/null\n@@ -1 +0,0 @@\n-z\n"
      "--- plain.orig\t2026-03-01\n+++ plain\t2026-03-01\n@@ -0,0 +1 @@\n+w\n";
  EXPECT_EQ(
      outline_of(diff, Kind::diff),
      "1-8: a.sql +2 -1\n9-11: new name +0 -0 renamed\n12-17: gone +0 -1 deleted\n18-21: plain +1 -0\n");
}

TEST(FirstView, AccountsForEveryFileOfALargeDiff) {
  const std::string file = "--- a/x\n+++ b/d{0}/f\n@@ -0,0 +1 @@\n+w\n";
  EXPECT_TRUE(contains(outline_of(repeated(file, 900), Kind::diff), "-3600: the rest ("));
  EXPECT_TRUE(
      contains(outline_of(repeated(file + file + file, 30), Kind::diff), "349-360: d30/ (3 files) +3 -0\n"));
}

TEST(FirstView, FitsAnyRoom) {
  const std::vector<std::pair<Kind, std::string>> texts = {
      {Kind::log,
       repeated("10:00:00 ERROR \"茶\" {0}\n10:00:01 KeyError: x\n  at f\n10:00:02 exit code 1\n", 50)},
      {Kind::prose, repeated("## 茶 {0}\n\nSome \"words\".\n", 300)},
      {Kind::html, repeated("<h2>Part {0}</h2>\n", 300)},
      {Kind::snapshot, shop_snapshot(0)},
      {Kind::diff, repeated("--- a/x\n+++ b/d{0}/f\n@@ -0,0 +1 @@\n+w\n", 300)},
  };
  std::mt19937 random(7);
  for (int round = 0; round < 150; ++round) {
    const Room room = {.tokens = 80 + (random() % 900),
                       .bytes = 200 + (random() % 3000),
                       .line_breaks = 4 + (random() % 60)};
    const auto& [kind, text] = texts[round % texts.size()];
    const auto view = first_view(text, kind, room);
    ASSERT_TRUE(view) << round;
    EXPECT_LE(tokens::count(view->body), room.tokens);
    EXPECT_LE(json::quoted_size(view->body) - 2, room.bytes);
    EXPECT_LE(count_lines(view->body), room.line_breaks);
  }
}

}  // namespace
}  // namespace weir::results::text
