// The two common shapes of a chat API with tools. Pure: it only writes requests and reads replies.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/eval/attempt.hpp"
#include "weir/json/build.hpp"

namespace weir::eval {

struct Turn {
  /// The model's message, to be sent back as it came: it may hold signed reasoning.
  std::string message;
  std::vector<Call> calls;
  /// One for each call.
  std::vector<std::string> call_ids;
};

class Dialect {
public:
  static const Dialect& openai();
  static const Dialect& anthropic();

  virtual ~Dialect() = default;

  /// What follows the base URL.
  virtual std::string_view path() const = 0;
  /// `key` may be empty.
  virtual std::vector<std::pair<std::string, std::string>> headers(const std::string& key) const = 0;
  /// `messages` are JSON texts.
  virtual json::Object request(const Listing& listing, std::span<const std::string> messages) const = 0;
  virtual Result<Turn> read(const json::Document& reply) const = 0;
  /// The messages that answer the calls of `turn`, which became `lookups`.
  virtual std::vector<std::string> results(const Turn& turn, std::span<const Lookup> lookups) const = 0;
};

std::string message(std::string_view role, json::Item content);

}  // namespace weir::eval
