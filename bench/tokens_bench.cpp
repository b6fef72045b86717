// tokens_bench [FILE...] times the counter on those files, or on generated text. No count gains from an
// earlier one. Each label gives the count. With WEIR_BENCH_INPUTS set to a folder, the generated texts are
// also written there.
#include <algorithm>
#include <span>

#include <benchmark/benchmark.h>

#include "samples.hpp"
#include "weir/base/system.hpp"
#include "weir/base/utf8.hpp"
#include "weir/tokens/counter.hpp"
#include "weir/tokens/tables.hpp"

namespace weir {
namespace {

void add_count(const std::string& name, const std::string& text) {
  benchmark::RegisterBenchmark(("count/" + name).c_str(), [text](benchmark::State& state) {
    std::size_t count = 0;
    for (auto _ : state) {
      count = tokens::count(text);
    }
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(text.size()));
    state.SetLabel(std::to_string(count));
  })->Unit(benchmark::kMillisecond);
}

void add_prefix(const std::string& name, const std::string& text) {
  benchmark::RegisterBenchmark(("page/" + name).c_str(), [text](benchmark::State& state) {
    for (auto _ : state) {
      benchmark::DoNotOptimize(tokens::prefix(text, 8000));
    }
  })->Unit(benchmark::kMillisecond);
}

/// The vocabulary's own words of one or two characters, the most common first.
std::vector<std::string> chinese_words() {
  std::vector<std::string> characters;
  for (char32_t code_point = 0x4E00; code_point <= 0x9FFF; ++code_point) {
    std::string character;
    utf8::append(character, code_point);
    if (tokens::tables.rank(character) != tokens::no_rank) {
      characters.push_back(character);
    }
  }
  std::vector<std::string> words = characters;
  for (const std::string& first : characters) {
    for (const std::string& second : characters) {
      if (tokens::tables.rank(first + second) != tokens::no_rank) {
        words.push_back(first + second);
      }
    }
  }
  std::ranges::sort(words, {}, [](const std::string& word) { return tokens::tables.rank(word); });
  return words;
}

void add_generated() {
  constexpr std::size_t bytes = 5'000'000;
  bench::Samples samples;
  for (const auto& [name, text] : {std::pair<std::string, std::string>("json", samples.json(bytes)),
                                   {"log", samples.log(bytes)},
                                   {"chinese", samples.chinese(bytes, chinese_words())}}) {
    add_count(name, text);
    add_prefix(name, text);
    if (const auto folder = environment_variable("WEIR_BENCH_INPUTS")) {
      write_file(*folder + "/" + name, text).or_else(bench::give_up);
    }
  }
  for (const std::size_t megabytes : {5, 50}) {
    add_count(fmt::format("one_word_{}MB", megabytes), samples.one_word(megabytes * 1'000'000));
    add_count(fmt::format("one_letter_{}MB", megabytes), std::string(megabytes * 1'000'000, 'a'));
  }
  add_prefix("one_word", samples.one_word(bytes));
  add_prefix("spaces", std::string(bytes, ' '));
}

}  // namespace
}  // namespace weir

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  for (const char* path : std::span(argv + 1, argv + argc)) {
    weir::add_count(path, *weir::read_file(path).or_else(weir::bench::give_up));
  }
  if (argc == 1) {
    weir::add_generated();
  }
  benchmark::RunSpecifiedBenchmarks();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
