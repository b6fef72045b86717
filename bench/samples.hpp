// Seeded texts that look like what servers return, and a way to stop when setting up fails.
#pragma once

#include <array>
#include <random>
#include <span>
#include <stdexcept>
#include <string>

#include <fmt/core.h>

#include "weir/base/result.hpp"

namespace weir::bench {

inline void give_up(const Error& error) {
  throw std::runtime_error(error.message);
}

class Samples {
public:
  std::string json(std::size_t bytes) {
    std::string records = repeat(bytes, [this] {
      const std::string user = word();
      return fmt::format(
          R"({{"id":{0},"url":"https://api.example.com/repos/{1}/items/{0}","title":"{2}","state":"open",)"
          R"("user":{{"login":"{1}","avatar_url":"https://example.com/u/{1}?v=4","site_admin":false}},)"
          R"("sha":"{3:016x}","milestone":null,"created_at":"{4}","body":"{5}"}},)",
          below(10'000'000), user, words(5), random_(), time(), words(below(20)));
    });
    records.back() = ']';
    return '[' + records;
  }

  std::string log(std::size_t bytes) {
    return repeat(bytes, [this] {
      return fmt::format("{} {:5} [{}] {} path=/var/lib/{}.rs:{} took {}ms\n", time(),
                         below(9) == 0 ? "WARN" : "INFO", word(), words(2 + below(8)), word(), below(900),
                         below(3000));
    });
  }

  /// Clauses without spaces. The earlier a word is, the more often it is used.
  std::string chinese(std::size_t bytes, std::span<const std::string> vocabulary) {
    return repeat(bytes, [&] {
      std::string clause;
      for (std::size_t left = 2 + below(9); left > 0; --left) {
        clause += vocabulary[skewed(vocabulary.size())];
      }
      return clause + (below(4) == 0 ? "。" : "，");
    });
  }

  std::string one_word(std::size_t bytes) {
    return repeat(bytes, [this] { return word(); });
  }

private:
  template <class Make>
  static std::string repeat(std::size_t bytes, Make make) {
    std::string text;
    while (text.size() < bytes) {
      text += make();
    }
    return text;
  }

  std::size_t below(std::size_t bound) { return random_() % bound; }
  std::size_t skewed(std::size_t bound) { return below(1 + below(1 + below(bound))); }

  std::string word() {
    constexpr std::array stems = {"request", "build", "cache", "user",   "test",  "connect", "load", "file",
                                  "start",   "index", "check", "stream", "proxy", "config",  "work", "lock"};
    constexpr std::array prefixes = {"", "", "re", "un", "pre", "sub", "auto", "multi"};
    constexpr std::array suffixes = {"", "", "s", "ed", "ing", "er", "able", "less"};
    return fmt::format("{}{}{}", prefixes[skewed(prefixes.size())], stems[below(stems.size())],
                       suffixes[skewed(suffixes.size())]);
  }

  std::string words(std::size_t count) {
    std::string text = word();
    for (; count > 1; --count) {
      text += ' ' + word();
    }
    return text;
  }

  std::string time() {
    return fmt::format("2026-{:02}-{:02}T{:02}:{:02}:{:02}Z", 1 + below(12), 1 + below(28), below(24),
                       below(60), below(60));
  }

  std::mt19937_64 random_{1};
};

}  // namespace weir::bench
