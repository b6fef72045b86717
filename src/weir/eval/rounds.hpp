// Evaluation through files, for a model that has no endpoint. Each round is one prompt that holds every open
// request, and one file of answers. The files are all the state: every run replays them from the first.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "weir/base/result.hpp"
#include "weir/eval/attempt.hpp"

namespace weir::eval {

/// The definitions, then each open request with its look-ups so far. It never tells what is expected.
std::string prompt_of(const Trial& trial);

/// Gives each open attempt its turn. After an error, none has had it.
Result<> take_answers(Trial& trial, std::string_view file, std::string_view text);

struct OpenRound {
  std::string prompt_file;
  std::string answers_file;
};

/// Replays the rounds in `folder`/LABEL, and writes the prompt of the first that has no answers, if any.
Result<std::optional<OpenRound>> play_rounds(Trial& trial, const std::string& folder);

}  // namespace weir::eval
