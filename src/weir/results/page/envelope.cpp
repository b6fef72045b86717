#include "weir/results/page/envelope.hpp"

#include "weir/base/text.hpp"
#include "weir/results/page/marker.hpp"
#include "weir/results/shaper.hpp"

namespace weir::results {
namespace {

std::string next_step(const Envelope& envelope) {
  const Caption& caption = envelope.caption;
  const bool is_part = envelope.truncated || caption.lossy;
  if (!envelope.not_kept.empty() && (envelope.result.empty() ? is_part : envelope.truncated)) {
    return fmt::format("the rest was not kept ({}): ask for less{}", envelope.not_kept,
                       caption.editable ? ", and do not write this partial view back" : "");
  }
  if (!envelope.is_first || envelope.result.empty()) {
    return {};
  }
  std::vector<std::string> advice = caption.advice;
  if (!envelope.cursor.empty()) {
    advice.emplace_back("cursor for more");
  }
  if (caption.editable && is_part) {
    advice.emplace_back("partial view: read full before writing it back");
  }
  return advice.empty() ? "" : fmt::format("{}: {}", read_tool_name, join(advice, "; "));
}

}  // namespace

std::string Envelope::line() const {
  json::Object object;
  const auto add_text = [&](std::string_view key, std::string_view text) {
    if (!text.empty()) {
      object.add(key, text);
    }
  };
  const auto add_details = [&](const std::vector<Detail>& details) {
    for (const Detail& detail : details) {
      object.add(detail.key, json::Raw{detail.json});
    }
  };
  add_text("result", result);
  object.add("truncated", truncated);
  // Some hosts do not pass `isError` on to the model.
  add_text("error", is_error ? "the call failed" : "");
  add_details(place);
  add_text("cursor", cursor);
  add_details(caption.details);
  add_text("next", next_step(*this));
  return object.text() + '\n';
}

void Envelope::shrink_to(const Room& room) {
  if (room.holds(line())) {
    return;
  }
  caption.lossy = true;
  caption.advice.emplace_back("full for everything");
  std::vector<json::Document> whole;
  whole.reserve(caption.details.size());
  for (const Detail& detail : caption.details) {
    whole.push_back(json::Document::of(detail.json));
  }
  constexpr std::size_t longest_detail = 8192;
  constexpr std::size_t shortest_detail = 64;
  for (std::size_t bytes = longest_detail; bytes >= shortest_detail; bytes /= 2) {
    for (std::size_t i = 0; i < whole.size(); ++i) {
      caption.details[i].json = clip_value(whole[i].root(), bytes);
    }
    if (room.holds(line())) {
      return;
    }
  }
  caption.advice.erase(caption.advice.begin(), caption.advice.end() - 1);
  while (!caption.details.empty() && !room.holds(line())) {
    caption.details.pop_back();
  }
}

}  // namespace weir::results
