// What the targets that drive a Shaper share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "weir/base/utf8.hpp"
#include "weir/json/build.hpp"
#include "weir/results/shaper.hpp"
#include "weir/store/memory_store.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::results {

inline void require(bool holds) {
  if (!holds) {
    std::abort();
  }
}

inline json::Document result_of_text(std::string_view text) {
  return json::Object()
      .add("content", json::Array().add(json::Object().add("type", "text").add("text", text)))
      .document();
}

/// Requires that a reply fits the smallest budget.
struct FuzzedPage {
  explicit FuzzedPage(const std::string& reply) {
    const auto result = json::Document::of(reply);
    const std::string text = result["content"].at(0)["text"].string();
    require(reply.size() <= smallest_budget.bytes && tokens::count(text) <= smallest_budget.tokens &&
            static_cast<std::size_t>(std::ranges::count(text, '\n')) < smallest_budget.lines);
    const std::size_t end = text.find('\n');
    is_error = result["isError"].is_true();
    envelope = json::Document::parse(text.substr(0, end)).value_or(json::Document());
    body = text.substr(end + 1);
  }

  bool is_error = false;
  json::Document envelope;
  std::string body;
};

}  // namespace weir::results
