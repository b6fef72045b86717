// The SQLite store on generated JSON of 432 KB and of 50 MB. Real time, since it includes syncing.
#include <filesystem>

#include <benchmark/benchmark.h>

#include "samples.hpp"
#include "weir/base/system.hpp"
#include "weir/store/open.hpp"

namespace weir::store {
namespace {

template <class Step>
void time_steps(benchmark::State& state, const Retention& retention, Step step) {
  const std::string folder = std::filesystem::temp_directory_path() / ("weir-" + random_id(12));
  const std::string result = bench::Samples().json(state.range(0));
  auto store = open(folder, retention);
  store->put({"caller", "first"}, {}, result).or_else(bench::give_up);
  for (auto _ : state) {
    step(*store, result);
  }
  state.SetBytesProcessed(state.iterations() * state.range(0));
  store.reset();
  std::filesystem::remove_all(folder);
}

void put_one(Store& store, const std::string& result) {
  store.put({"caller", random_id(12)}, {.call = "list_items {}"}, result).or_else(bench::give_up);
}

void put(benchmark::State& state) {
  time_steps(state, {}, put_one);
}

void put_at_the_cap(benchmark::State& state) {
  time_steps(state, {.max_bytes = 2'000'000}, put_one);
}

void get(benchmark::State& state) {
  time_steps(state, {}, [](Store& store, const std::string&) { store.get({"caller", "first"}).value(); });
}

BENCHMARK(put)->Arg(432'000)->Arg(50'000'000)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(put_at_the_cap)->Arg(432'000)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(get)->Arg(432'000)->Arg(50'000'000)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace weir::store

BENCHMARK_MAIN();
