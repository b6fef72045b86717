// For any result and any budget: pages fit, advance, are valid UTF-8, and join to the original.
#include <array>
#include <random>

#include "unit/results/shaper_fixture.hpp"

namespace weir::results {
namespace {

class Generator {
public:
  explicit Generator(unsigned seed) : random_(seed) {}

  std::size_t below(std::size_t bound) { return random_() % bound; }
  /// Small sizes are as likely as large ones.
  std::size_t size(unsigned bits) { return below(std::size_t{2} << below(bits)); }

  std::string text(unsigned bits) {
    static constexpr std::array<std::string_view, 18> pieces = {"word ",
                                                                "\n",
                                                                "\r\n",
                                                                "\t",
                                                                "茶",
                                                                "🍵",
                                                                "\"",
                                                                "\\",
                                                                "\x01",
                                                                "aaaaaaaa",
                                                                "9",
                                                                ",",
                                                                "ERROR ",
                                                                "\n# Head\n",
                                                                "…[+3]",
                                                                "𪚥",
                                                                "\xED\xA0\xBD ",  // A lone surrogate.
                                                                "2026-03-01T10:00:00Z "};
    const std::size_t first = below(pieces.size());
    const std::size_t variety = 1 + below(pieces.size());
    std::string text;
    for (std::size_t count = size(bits); count > 0; --count) {
      text += pieces.at((first + below(variety)) % pieces.size());
    }
    return text;
  }

  json::Item value(unsigned depth) {
    switch (below(depth == 0 ? 4 : 7)) {
      case 0:
        return json::Raw{std::to_string(random_()) + std::string(size(6), '7')};
      case 1:
        return below(2) == 0 ? json::Item(nullptr) : json::Item(true);
      case 2:
      case 3:
        return text(depth * 3 + 4);
      case 4:
        return list(depth - 1, 3);
      default:
        return object(depth - 1);
    }
  }

  json::Object object(unsigned depth) {
    static constexpr std::array<std::string_view, 8> keys = {"id",    "name",        "body", "items",
                                                             "total", "next_cursor", "a.b",  ""};
    json::Object object;
    for (std::size_t count = size(3); count > 0; --count) {
      object.set(below(8) == 0 ? text(9) : std::string(keys.at(below(keys.size()))), value(depth));
    }
    return object;
  }

  json::Array list(unsigned depth, unsigned bits) {
    json::Array list;
    for (std::size_t count = size(bits); count > 0; --count) {
      list.add(below(8) == 0 ? value(depth) : json::Item(object(depth)));
    }
    return list;
  }

  std::string content() {
    switch (below(4)) {
      case 0:
        return list(1, 7).text();
      case 1:
        return object(2).set("items", list(1, 6)).text();
      default:
        return text(13);
    }
  }

  Budget budget() {
    const auto limit = [&](std::size_t least, unsigned bits) {
      return below(3) == 0 ? unlimited : least + size(bits);
    };
    return {.tokens = smallest_budget.tokens + size(12),
            .bytes = limit(smallest_budget.bytes, 13),
            .error_bytes = limit(smallest_budget.error_bytes, 13),
            .lines = limit(smallest_budget.lines, 8)};
  }

private:
  std::mt19937 random_;
};

// Each reply is parsed as strict JSON, which a page that split a character would not be.
using Paging = ShaperTest;

TEST_F(Paging, PagesFitAdvanceAndJoinToTheOriginal) {
  std::size_t shaped = 0;
  for (unsigned seed = 1; seed <= 6000 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Generator generate(seed);
    call.budget = generate.budget();
    std::string expected = generate.content();
    json::Object result = text_result(expected);
    const bool has_parts = generate.below(3) == 0;
    if (has_parts) {
      result = result_of_blocks({text_block(expected), text_block(generate.content())});
      result.add(generate.below(2) == 0 ? "structuredContent" : "_meta",
                 generate.object(2).set("seed", seed));
    }
    result.add("isError", generate.below(6) == 0);
    const Reply first = shape(result);
    if (!first["result"]) {
      EXPECT_TRUE(has_parts || first.text == expected);
      continue;
    }
    ++shaped;
    follow(first);
    restart();
    EXPECT_EQ(original(first), has_parts ? result.text() : expected);
    for (const char* options : {R"({"grep":"word|9"})", R"({"sql":"select * from t"})", R"({"lines":"-3"})",
                                R"({"path":"items"})"}) {
      follow(read(first, options));
    }
  }
  EXPECT_GT(shaped, 100U);
}

}  // namespace
}  // namespace weir::results
