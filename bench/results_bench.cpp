// From a parsed message to its first page, and from there on. The store is in memory, so this is the shaper's
// own time.
#include <string>

#include <benchmark/benchmark.h>

#include "weir/json/build.hpp"
#include "weir/results/shaper.hpp"
#include "weir/store/memory_store.hpp"

namespace weir::results {
namespace {

constexpr std::int64_t medium = 432'000;
constexpr std::int64_t large = 5'000'000;
constexpr std::int64_t huge = 50'000'000;

template <class Item>
std::string repeated(std::size_t bytes, Item item) {
  std::string text;
  for (std::size_t i = 0; text.size() < bytes; ++i) {
    text += item(i);
  }
  return text;
}

std::string wide_records(std::size_t bytes) {
  const auto entity = [](std::size_t i) {
    const auto link = [i](std::size_t n) {
      return fmt::format(R"("part{0}_url":"https://api.example.test/things/{1}/part{0}",)", n, i);
    };
    return fmt::format(R"({{{}"id":{},"name":"thing{}"}})", repeated(3400, link), i, i);
  };
  const auto record = [&](std::size_t i) {
    return fmt::format(
        R"({{"id":{0},"title":"Change number {0}","state":"open","updated_at":"2026-03-01T10:00:{1:02}Z","user":{2},"head":{2},"base":{3},"repo":{3}}},)",
        i, i % 60, entity(i), entity(0));
  };
  return '[' + repeated(bytes, record) + "{}]";
}

std::string tiny_records(std::size_t bytes) {
  return '[' +
         repeated(
             bytes,
             [](std::size_t i) { return fmt::format(R"({{"id":{0},"name":"item {0}","ok":true}},)", i); }) +
         "{}]";
}

std::string distinct_keys(std::size_t bytes) {
  return '{' + repeated(bytes, [](std::size_t i) { return fmt::format(R"("key{0}":"value {0}",)", i); }) +
         R"("end":[]})";
}

std::string log_lines(std::size_t bytes) {
  return repeated(bytes, [](std::size_t i) {
    return fmt::format("2026-03-01T10:00:00Z INFO request {} took {} ms\n", i, i % 997);
  });
}

std::string one_word(std::size_t bytes) {
  std::string word(bytes, 'a');
  return word;
}

using Maker = std::string (*)(std::size_t);

json::Document result_of(Maker make, std::size_t bytes) {
  return json::Object()
      .add("content", json::Array().add(json::Object().add("type", "text").add("text", make(bytes))))
      .document();
}

json::Document envelope_of(const std::string& reply) {
  const std::string text = json::Document::of(reply)["content"].at(0)["text"].string();
  return json::Document::of(text.substr(0, text.find('\n')));
}

void first_page(benchmark::State& state, Maker make) {
  const json::Document result = result_of(make, state.range(0));
  store::MemoryStore store({.max_bytes = 2 * result.root().raw().size()});
  Shaper shaper(store);
  const Call call = {.budget = {.bytes = 48000}};
  for ([[maybe_unused]] auto round : state) {
    benchmark::DoNotOptimize(shaper.shape(call, result));
  }
  state.SetBytesProcessed(state.iterations() * state.range(0));
}

/// Reads on by cursor, starting again at the end.
void next_page(benchmark::State& state, Maker make, bool full) {
  store::MemoryStore store;
  Shaper shaper(store);
  Call call = {.budget = {.bytes = 48000}};
  const auto first = envelope_of(shaper.shape(call, result_of(make, state.range(0))).value());
  const auto start = json::Object().add("result", first["result"]).add("full", full).document();
  call.arguments = start;
  for ([[maybe_unused]] auto round : state) {
    const auto envelope = envelope_of(shaper.read(call));
    call.arguments = envelope["cursor"] ? json::Object().add("cursor", envelope["cursor"]).document() : start;
  }
}

void by_size(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(medium)->Arg(large)->Arg(huge)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(first_page, wide_records, wide_records)->Apply(by_size);
BENCHMARK_CAPTURE(first_page, tiny_records, tiny_records)->Apply(by_size);
BENCHMARK_CAPTURE(first_page, distinct_keys, distinct_keys)->Apply(by_size);
BENCHMARK_CAPTURE(first_page, log_lines, log_lines)->Apply(by_size);
BENCHMARK_CAPTURE(first_page, one_word, one_word)->Apply(by_size);
BENCHMARK_CAPTURE(next_page, table, tiny_records, false)->Apply(by_size);
BENCHMARK_CAPTURE(next_page, full, log_lines, true)->Apply(by_size);
BENCHMARK_CAPTURE(next_page, one_word, one_word, true)->Apply(by_size);

}  // namespace
}  // namespace weir::results

BENCHMARK_MAIN();
