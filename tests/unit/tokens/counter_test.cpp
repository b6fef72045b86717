#include "weir/tokens/counter.hpp"

#include <random>
#include <string>

#include <gtest/gtest.h>

#include "unit/tokens/reference.hpp"
#include "weir/base/utf8.hpp"
#include "weir/tokens/merge.hpp"

namespace weir::tokens {
namespace {

using Strings = std::vector<std::string>;

const Strings ascii = {"a",  "the", "B", "HTTP",  "7", "2026", " ", " ",  "    ", "\t",   "\n",  "\r\n",
                       "\v", "/",   "/", "\":\"", "-", "=",    "'", "'s", "'LL",  "\x1c", {'\0'}};
const Strings other = {"中", "文",     "数据", "的",  "，",   "é", "\u0301", "ǅ",
                       "٣",  "\u3000", "😀",   "ไทย", "한국", " ", "A"};
const Strings broken = {"\xff", "\xe4\xb8", "\xed\xa0\xbd", "\x80", "\xc0\xaf", "\xf4\x90\x80\x80",
                        "a",    " ",        "中",           "!"};

std::string mix(std::mt19937& random, const Strings& fragments, std::size_t bytes) {
  std::string text;
  while (text.size() < bytes) {
    text += fragments[random() % fragments.size()];
  }
  return text;
}

std::string any_text(std::mt19937& random) {
  std::string text;
  for (int stretch = 0; stretch < 6; ++stretch) {
    text += mix(random, *std::array{&ascii, &ascii, &other, &broken}[random() % 4], random() % 200);
  }
  return text;
}

Strings pieces(std::string_view text) {
  Strings found;
  for (; !text.empty(); text.remove_prefix(found.back().size())) {
    found.emplace_back(first_piece(text).bytes);
  }
  return found;
}

TEST(Split, FollowsThePattern) {
  EXPECT_EQ(pieces("getHTTPStatus isn't I'VE"), (Strings{"get", "HTTPStatus", " isn't", " I'VE"}));
  EXPECT_EQ(pieces("a   12345 \n\n  b  "), (Strings{"a", "  ", " ", "123", "45", " \n\n", " ", " b", "  "}));
  EXPECT_EQ(pieces("x {}\n/-y.z"), (Strings{"x", " {}\n/", "-y", ".z"}));
  EXPECT_EQ(pieces("中文ABC，数据Base"), (Strings{"中文", "ABC", "，数据Base"}));
  EXPECT_EQ(pieces("it'\u017F"), Strings{"it'\u017F"});
}

TEST(Split, KnowsTheLettersOfUnicode16AndNoLaterOnes) {
  EXPECT_EQ(pieces("a\U00010D70b").size(), 1U);  // Garay came in 16.
  EXPECT_EQ(pieces("a\U00010940b").size(), 2U);  // Sidetic came in 17.
}

TEST(Split, FindsTheSamePiecesByBlocks) {
  std::mt19937 random(1);
  int by_blocks = 0;
  for (int round = 0; round < 20'000; ++round) {
    const std::string text =
        mix(random, ascii, random() % 90) + mix(random, round % 2 == 0 ? ascii : other, 70);
    ASSERT_TRUE(reference::splitters_agree(text)) << testing::PrintToString(text);
    by_blocks += piece_ends(text.data()) != 0 ? 1 : 0;
  }
  EXPECT_GT(by_blocks, 15'000);
  EXPECT_TRUE(reference::splitters_agree(std::string(62, '7') + ".."));
}

TEST(Merge, GivesTheSameTokensAcrossWindows) {
  std::mt19937 random(2);
  for (const Strings& fragments :
       {Strings{"a"}, Strings{" "}, Strings{"a", "b"}, Strings{"-", "----------------", "="},
        Strings{"in", "ter", "nation", "al", "e"}, Strings{"中", "国", "人"}}) {
    const std::string piece = mix(random, fragments, 2100 + random() % 100);
    EXPECT_EQ(token_sizes(piece, SIZE_MAX), reference::token_sizes(piece)) << fragments.front();
  }
}

TEST(Count, GivesKnownCounts) {
  EXPECT_EQ(count(""), 0U);
  EXPECT_EQ(count("Hello, world!"), 4U);
  EXPECT_EQ(count("<|endoftext|>"), 7U);
  EXPECT_EQ(count(std::string(1'000'000, 'a')), 125'000U);
}

TEST(Count, IsNotChangedByItsShortcuts) {
  std::mt19937 random(3);
  for (int round = 0; round < 500; ++round) {
    const std::string text = any_text(random);
    ASSERT_EQ(count(text), reference::count(text)) << testing::PrintToString(text);
  }
}

TEST(Count, NeverGivesMalformedTextLessThanItsRepair) {
  EXPECT_EQ(count("\xed\xa0\xbd"), 3U);
  std::mt19937 random(4);
  for (int round = 0; round < 3000; ++round) {
    const std::string text = mix(random, broken, 1 + random() % 12);
    ASSERT_GE(count(text), count(utf8::repair(text))) << testing::PrintToString(text);
  }
}

TEST(Prefix, FitsEndsBetweenCharactersAndWastesLittle) {
  std::mt19937 random(5);
  for (int round = 0; round < 600; ++round) {
    const std::string text = round % 20 == 0 ? mix(random, {"re", "a", "中"}, 5000)
                                             : mix(random, ascii, random() % 300) + mix(random, other, 300);
    const std::size_t tokens = count(text);
    const std::size_t limit = random() % tokens;
    const std::string_view kept = prefix(text, limit);
    ASSERT_LE(count(kept), limit);
    ASSERT_GE(count(kept) + 4, limit);
    ASSERT_FALSE(utf8::is_continuation(text[kept.size()]));
    ASSERT_EQ(prefix(text, tokens), text);
    ASSERT_TRUE(fits(text, tokens));
    ASSERT_FALSE(fits(text, tokens - 1));
  }
}

TEST(Prefix, HandlesExtremeLimitsAndMalformedText) {
  EXPECT_EQ(prefix("text", 0), "");
  EXPECT_EQ(prefix("text", SIZE_MAX), "text");
  EXPECT_EQ(prefix(std::string(1'000'000, 'a'), 10).size(), 80U);
  EXPECT_EQ(prefix(std::string(1000, '\xff'), 10).size(), 10U);
  EXPECT_TRUE(fits(std::string(1280, ' '), 10));
  EXPECT_FALSE(fits(std::string(1281, ' '), 10));
}

}  // namespace
}  // namespace weir::tokens
