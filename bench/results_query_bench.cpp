// Reading each format, and everyday queries, on results of 5 and 50 MB.
#include <benchmark/benchmark.h>

#include "weir/results/formats/data.hpp"
#include "weir/results/sql/query.hpp"

namespace weir::results {
namespace {

constexpr std::string_view record =
    R"({{"id":{0},"title":"Retry the upload when it fails, case {0}","state":"s{1}","price":{1}.50,)"
    R"("user":{{"login":"user{1}","id":{1}}},"labels":[{{"name":"bug"}},{{"name":"area{1}"}}]}})";

/// In `row`, `{0}` is its position and `{1}` one of 97 values.
std::shared_ptr<const std::string> generate(const benchmark::State& state, std::string text,
                                            std::string_view row, std::string_view separator,
                                            std::string_view end = "") {
  const std::size_t bytes = state.range(0) * 1'000'000;
  for (std::size_t i = 0; text.size() < bytes; ++i) {
    text += i == 0 ? "" : separator;
    text += fmt::format(fmt::runtime(row), i, i % 97);
  }
  text += end;
  text.reserve(text.size() + json::padding);
  return std::make_shared<const std::string>(std::move(text));
}

void read(benchmark::State& state, const char* header, std::string_view row, bool is_data) {
  const auto text = generate(state, header, row, "\n");
  for ([[maybe_unused]] const auto iteration : state) {
    if (formats::read_data(text).has_value() != is_data) {
      state.SkipWithError("misread");
    }
  }
}

void ask(benchmark::State& state, std::string_view row, const char* select) {
  const auto document = *json::Document::parse(generate(state, "[", row, ",", "]"));
  const sql::Source table = sql::RecordSource{document, *records::find_list(document.root())};
  for ([[maybe_unused]] const auto iteration : state) {
    if (const auto answer = sql::query(select, table); !answer) {
      state.SkipWithError(answer.error().message.c_str());
    }
  }
}

void sizes(benchmark::internal::Benchmark* run) {
  run->Arg(5)->Arg(50)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(read, json_lines, "", record, true)->Apply(sizes);
BENCHMARK_CAPTURE(read, csv, "id,title,price,day\n", R"({0},"Retry, case {0}",{1}.50,2024-01-05)", true)
    ->Apply(sizes);
BENCHMARK_CAPTURE(read, markdown, "|id|title|\n|-|-|\n", "| {0} | Retry the upload, case {0} |", true)
    ->Apply(sizes);
BENCHMARK_CAPTURE(read, yaml, "",
                  "- id: {0}\n  title: Retry the upload, case {0}\n  user:\n    login: user{1}", true)
    ->Apply(sizes);
BENCHMARK_CAPTURE(read, log, "", "[2024-01-05 12:00:01,{1}] INFO request {0}, done [ok]", false)
    ->Apply(sizes);
BENCHMARK_CAPTURE(read, yaml_like_log, "", "INFO: request {0} done", false)->Apply(sizes);

BENCHMARK_CAPTURE(ask, sum, record, "select sum(price) from t where state = 's1'")->Apply(sizes);
BENCHMARK_CAPTURE(ask, group, record, "select user.login, count(*) from t group by 1")->Apply(sizes);
BENCHMARK_CAPTURE(ask, top, record, "select * from t order by price desc limit 10")->Apply(sizes);
BENCHMARK_CAPTURE(ask, each, record, "select count(*) from t, json_each(labels) where value->>'name' = 'bug'")
    ->Apply(sizes);
BENCHMARK_CAPTURE(ask, join, record, "select count(*) from t a join t b on a.id = b.user.id")->Apply(sizes);
BENCHMARK_CAPTURE(ask, tiny_records, R"({{"n":{0}}})", "select sum(n) from t")->Apply(sizes);

}  // namespace
}  // namespace weir::results

BENCHMARK_MAIN();
