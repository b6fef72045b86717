#include "weir/eval/rounds.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <utility>

#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/eval/json_lines.hpp"
#include "weir/json/build.hpp"

namespace weir::eval {
namespace {

constexpr std::string_view task =
    R"(You are an assistant with the tools below. Each numbered request is a separate conversation:
answer it as if you had seen none of the others. For each, give the one tool call that you would make next.

Reply with one JSON object a line, one for each request, and nothing else:
{"id":1,"name":"TOOL","arguments":{}}
TOOL is one of the names under "Tools". Where you would call nothing, write {"id":1,"name":null}.
)";

/// The calls of one turn, by the position of the attempt.
using Answers = std::map<std::size_t, std::vector<Call>>;

Result<> read_answer(const json::Document& answer, const Trial& trial, Answers& answers) {
  const auto position = static_cast<std::size_t>(answer["id"].integer().value_or(0)) - 1;
  if (position >= trial.attempts.size() || trial.attempts[position].is_over()) {
    return fail("\"id\" must be the number of a request in the prompt");
  }
  if (!answer["name"].is_string() && !answer["name"].is_null()) {
    return fail("\"name\" must be the name of a tool, or null");
  }
  const auto [calls, is_new] = answers.try_emplace(position);
  if (!is_new) {
    return fail("request {} is answered twice", position + 1);
  }
  if (answer["name"].is_string()) {
    calls->second.push_back({answer["name"].string(), answer["arguments"] ? answer.part(answer["arguments"])
                                                                          : json::Object().document()});
  }
  return {};
}

Result<> replay(Trial& trial, const OpenRound& round) {
  const Result<std::string> answered = read_file(round.prompt_file);
  if (!answered) {
    return fail(answered.error());
  }
  if (*answered != prompt_of(trial)) {
    return fail(
        "the tools or the requests have changed since {} was written; delete {} and any later answers",
        round.prompt_file, round.answers_file);
  }
  return read_file(round.answers_file).and_then([&](const std::string& text) {
    return take_answers(trial, round.answers_file, text);
  });
}

}  // namespace

std::string prompt_of(const Trial& trial) {
  std::string prompt(task);
  if (const std::string& instructions = trial.listing->instructions(); !instructions.empty()) {
    prompt += fmt::format("\n# Instructions that come with the tools\n{}\n", json::Item(instructions).text());
  }
  prompt += "\n# Tools\n";
  for (const json::Value tool : trial.listing->tools()) {
    prompt += tool.compact() + '\n';
  }
  for (std::size_t i = 0; i < trial.attempts.size(); ++i) {
    const Attempt& attempt = trial.attempts[i];
    if (attempt.is_over()) {
      continue;
    }
    prompt += fmt::format("\n# Request {}\nUser: {}\n", i + 1, json::Item(attempt.of().request).text());
    for (const auto& [call, reply] : attempt.lookups()) {
      prompt += fmt::format("You called {} with {}. It answered:\n{}\n", call.name,
                            call.arguments.root().compact(), trim(reply));
    }
  }
  return prompt;
}

Result<> take_answers(Trial& trial, std::string_view file, std::string_view text) {
  const std::array<std::string, 3> keys = {"id", "name", "arguments"};
  Answers answers;
  Result<> read = read_json_lines(file, text, keys, [&](const json::Document& answer, std::size_t) {
    return read_answer(answer, trial, answers);
  });
  if (!read) {
    return read;
  }
  for (std::size_t i = 0; i < trial.attempts.size(); ++i) {
    if (!trial.attempts[i].is_over() && !answers.contains(i)) {
      return fail("{}: request {} has no answer", file, i + 1);
    }
  }
  for (const auto& [position, calls] : answers) {
    trial.attempts[position].take_turn(calls);
  }
  return {};
}

Result<std::optional<OpenRound>> play_rounds(Trial& trial, const std::string& folder) {
  const std::string own_folder = folder + '/' + trial.listing->label();
  for (std::size_t number = 1; !std::ranges::all_of(trial.attempts, &Attempt::is_over); ++number) {
    const OpenRound round{.prompt_file = fmt::format("{}/prompt-{}.md", own_folder, number),
                          .answers_file = fmt::format("{}/answers-{}.jsonl", own_folder, number)};
    if (std::error_code ignored; !std::filesystem::exists(round.answers_file, ignored)) {
      return make_private_folder(own_folder)
          .and_then([&] { return write_file(round.prompt_file, prompt_of(trial)); })
          .map([&] { return std::optional(round); });
    }
    if (const Result<> replayed = replay(trial, round); !replayed) {
      return fail(replayed.error());
    }
  }
  return std::nullopt;
}

}  // namespace weir::eval
