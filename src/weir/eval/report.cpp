#include "weir/eval/report.hpp"

#include <algorithm>
#include <utility>

#include "weir/base/utf8.hpp"
#include "weir/json/build.hpp"

namespace weir::eval {
namespace {

double percent(std::size_t part, std::size_t whole) {
  return whole == 0 ? 0 : 100.0 * static_cast<double>(part) / static_cast<double>(whole);
}

struct Totals {
  std::size_t right = 0;
  std::size_t lookups = 0;
  std::size_t definition_tokens = 0;
  /// All that the model reads before its first real call, on average.
  std::size_t tokens_per_case = 0;
};

Totals totals_of(const Trial& trial) {
  Totals totals{.definition_tokens = trial.listing->tokens()};
  std::size_t tokens = 0;
  for (const Attempt& attempt : trial.attempts) {
    totals.right += attempt.mistake().empty() ? 1 : 0;
    totals.lookups += attempt.lookups().size();
    tokens += (attempt.turns() * totals.definition_tokens) + attempt.conversation_tokens();
  }
  totals.tokens_per_case = tokens / trial.attempts.size();
  return totals;
}

constexpr std::string_view row_format = "{:<8}{:>10}{:>10}{:>13}{:>10}{:>15}\n";

std::string row_of(const Trial& trial, const Totals& totals) {
  const std::size_t cases = trial.attempts.size();
  return fmt::format(row_format, trial.listing->label(), fmt::format("{}/{}", totals.right, cases),
                     fmt::format("{:.1f}%", percent(totals.right, cases)), totals.definition_tokens,
                     totals.lookups, totals.tokens_per_case);
}

std::string mistakes_of(const Trial& trial) {
  std::string text;
  for (const Attempt& attempt : trial.attempts) {
    if (!attempt.mistake().empty()) {
      text += fmt::format("{}, line {}: {}\n", trial.listing->label(), attempt.of().line,
                          utf8::printable(attempt.mistake()));
    }
  }
  return text;
}

json::Object json_of(const Listing& listing) {
  return json::Object().set("catalog", listing.label()).set("definition_tokens", listing.tokens());
}

json::Object json_of(const Trial& trial, const Totals& totals) {
  json::Array mistakes;
  for (const Attempt& attempt : trial.attempts) {
    if (!attempt.mistake().empty()) {
      mistakes.add(json::Object().set("line", attempt.of().line).set("mistake", attempt.mistake()));
    }
  }
  return json_of(*trial.listing)
      .set("right", totals.right)
      .set("lookups", totals.lookups)
      .set("tokens_per_case", totals.tokens_per_case)
      .set("mistakes", mistakes);
}

struct Recall {
  std::size_t cases = 0;
  std::size_t first = 0;
  std::size_t in_first_five = 0;
  std::size_t selected = 0;
  std::vector<std::size_t> missed_lines;
};

Recall recall_of(const catalog::Catalog& catalog, std::span<const Case> cases) {
  Recall recall;
  for (const Case& each : cases) {
    if (each.tools.empty()) {
      continue;
    }
    const auto is_right = [&](const catalog::Tool* tool) { return accepts(each, *tool); };
    const auto found = catalog.search(each.request, 5);
    ++recall.cases;
    recall.first += !found.empty() && is_right(found.front()) ? 1 : 0;
    recall.selected += std::ranges::any_of(catalog.select(each.request), is_right) ? 1 : 0;
    if (std::ranges::any_of(found, is_right)) {
      ++recall.in_first_five;
    } else {
      recall.missed_lines.push_back(each.line);
    }
  }
  return recall;
}

}  // namespace

Report compare(const Trial& raw, const Trial& weir, std::size_t max_drop) {
  const Totals before = totals_of(raw);
  const Totals after = totals_of(weir);
  const std::size_t cases = raw.attempts.size();
  const bool passed = after.right >= before.right ||
                      percent(before.right - after.right, cases) <= static_cast<double>(max_drop);

  std::string text =
      fmt::format(row_format, "catalog", "right", "accuracy", "definitions", "look-ups", "tokens a case");
  text += row_of(raw, before) + row_of(weir, after) + '\n' + mistakes_of(raw) + mistakes_of(weir);
  text += fmt::format("{}: accuracy changes by {:+.1f} points, and may drop by {}.\n",
                      passed ? "Passed" : "Failed",
                      percent(after.right, cases) - percent(before.right, cases), max_drop);
  const auto json = json::Object()
                        .set("cases", cases)
                        .set("raw", json_of(raw, before))
                        .set("weir", json_of(weir, after))
                        .set("passed", passed);
  return {.text = std::move(text), .json = json.text(), .passed = passed};
}

Report measure_recall(const Listing& raw, const Listing& weir, const catalog::Catalog& catalog,
                      std::span<const Case> cases) {
  const Recall recall = recall_of(catalog, cases);
  const auto share = [&](std::size_t count) {
    return fmt::format("{}/{} ({:.1f}%)", count, recall.cases, percent(count, recall.cases));
  };
  std::string text = fmt::format(
      "Definitions: {} tokens raw, {} in {} mode\nSearch puts a right tool first: {}\n"
      "Search puts one in its first five: {}\nPreselection includes one: {}\n",
      raw.tokens(), weir.tokens(), weir.label(), share(recall.first), share(recall.in_first_five),
      share(recall.selected));
  json::Array missed_lines;
  for (const std::size_t line : recall.missed_lines) {
    text += fmt::format("line {}: no right tool in the first five\n", line);
    missed_lines.add(line);
  }
  text += "No model was asked. For first-call accuracy, pass --endpoint and --model, or --export.\n";
  const auto json = json::Object()
                        .set("cases", recall.cases)
                        .set("raw", json_of(raw))
                        .set("weir", json_of(weir))
                        .set("first", recall.first)
                        .set("in_first_five", recall.in_first_five)
                        .set("selected", recall.selected)
                        .set("missed_lines", missed_lines);
  return {.text = std::move(text), .json = json.text()};
}

}  // namespace weir::eval
