// Evaluation by a model behind an HTTP endpoint.
#pragma once

#include <cstddef>
#include <string>

#include "weir/async/loop.hpp"
#include "weir/base/result.hpp"
#include "weir/eval/attempt.hpp"
#include "weir/eval/dialect.hpp"

namespace weir::eval {

struct Endpoint {
  /// The API's base, such as https://example.com/v1.
  std::string url;
  const Dialect* dialect = &Dialect::openai();
  std::string model;
  /// Never shown, even where the endpoint repeats it. May be empty.
  std::string key;
  /// How many cases are asked at once.
  std::size_t jobs = 4;
};

/// Where requests go. It fails if the key would cross a network in the clear.
Result<std::string> url_of(const Endpoint& endpoint);

/// Brings every attempt to its end. A failure of the endpoint is an error, and never a wrong answer.
async::Task<Result<>> ask_model(async::Loop& loop, const Endpoint& endpoint, Trial& trial);

}  // namespace weir::eval
