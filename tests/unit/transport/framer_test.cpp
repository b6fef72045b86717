#include "weir/transport/stdio/framer.hpp"

#include <gtest/gtest.h>

#include "weir/base/text.hpp"

namespace weir::transport {
namespace {

constexpr std::size_t limit = std::size_t{1} << 20U;

std::vector<Frame> frames_of(std::string_view bytes, std::size_t step) {
  std::vector<Frame> frames;
  Framer framer([&](Frame frame) { frames.push_back(std::move(frame)); }, limit);
  for (std::size_t at = 0; at < bytes.size(); at += step) {
    framer.feed(bytes.substr(at, step));
  }
  framer.finish();
  return frames;
}

TEST(Framer, CharactersSurviveAnySplit) {
  for (const std::size_t step : {1, 2, 5, 100}) {
    const auto frames = frames_of("[\"茶🍵\"]\r\n\n{}", step);
    ASSERT_EQ(frames.size(), 2);
    EXPECT_EQ(frames[0]->root().at(0).string(), "茶🍵");
    EXPECT_EQ(frames[1]->root().raw(), "{}");
  }
}

TEST(Framer, BytesThatAreNotUtf8AreReplaced) {
  EXPECT_EQ(frames_of("\"caf\xe9\"\n", 100).at(0)->root().string(), "caf\uFFFD");
}

TEST(Framer, NoiseHasNoId) {
  const BadLine noise = frames_of("warming up {\"id\":1}\n", 100).at(0).error();
  EXPECT_EQ(noise.excerpt, "warming up {\"id\":1}");
  EXPECT_EQ(noise.id, "");
}

TEST(Framer, AMalformedMessageKeepsItsId) {
  EXPECT_EQ(frames_of(R"({"jsonrpc":"2.0", "id": "a","result":{"id":2,"x":NaN}})", 9).at(0).error().id,
            R"("a")");
  EXPECT_EQ(frames_of(R"({"result":{"id":2,"x":NaN},"jsonrpc":"2.0","id":7})", 9).at(0).error().id, "7");
  EXPECT_EQ(frames_of(R"({"jsonrpc":"2.0","params":{"x":NaN,"id":2}})", 9).at(0).error().id, "");
}

TEST(Framer, AMessagePastTheLimitIsRefusedAndTheNextIsRead) {
  const std::string big =
      R"({"result":{"text":")" + std::string(limit, 'x') + R"("},"jsonrpc":"2.0","id":7})";
  for (const std::size_t step : {std::size_t{7}, std::size_t{4096}, 2 * limit}) {
    const auto frames = frames_of(big + "\n[1]\n", step);
    ASSERT_EQ(frames.size(), 2);
    EXPECT_EQ(frames[0].error().id, "7");
    EXPECT_TRUE(contains(frames[0].error().cause, "limit of 1 MB"));
    EXPECT_EQ(frames[1]->root().raw(), "[1]");
  }
}

}  // namespace
}  // namespace weir::transport
