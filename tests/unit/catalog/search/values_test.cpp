#include "weir/catalog/search/values.hpp"

#include <gtest/gtest.h>

namespace weir::search {
namespace {

TEST(SearchValues, NamesEachKind) {
  EXPECT_EQ(separate_values("open https://www.example.com/a.pdf").kinds, "url, webpage, example\n");
  EXPECT_EQ(separate_values("ada@example.com").kinds, "email\n");
  EXPECT_EQ(separate_values("ping 192.0.2.1").kinds, "ip address\n");
  EXPECT_EQ(separate_values("保存到~/out/a.docx。").kinds, "file, path, docx\n");
  EXPECT_EQ(separate_values(R"(in C:\Users\ada)").kinds, "directory, path\n");
  EXPECT_EQ(separate_values("close #12 by 2026-01-31").kinds, "issue, number\ndate\n");
}

TEST(SearchValues, SetsQuotationsApart) {
  const Request request = separate_values("Ada's note 'delete me' isn't and/or");
  EXPECT_EQ(request.prose, "Ada's note , isn't and/or");
  EXPECT_EQ(request.values, "'delete me'\n");
  EXPECT_EQ(request.kinds, "\n");
}

}  // namespace
}  // namespace weir::search
