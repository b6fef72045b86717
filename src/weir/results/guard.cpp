#include "weir/results/guard.hpp"

#include <algorithm>
#include <charconv>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/json/build.hpp"
#include "weir/results/page/marker.hpp"
#include "weir/results/read/walk.hpp"
#include "weir/results/records/clip.hpp"
#include "weir/results/shaper.hpp"

namespace weir::results {
namespace {

constexpr std::size_t recent_results = 50;
constexpr std::size_t most_markers = 16;
constexpr std::size_t stem_bytes = 20;

/// What may lie between a marker and its text, and may be spelled otherwise in the result.
constexpr std::string_view breaks = "\"\\\n\r\t";
constexpr std::string_view separators = "\"\\\n\r\t ,:[]{}";

constexpr std::string_view ellipsis = "…";

struct Marker {
  /// `[+38]`, without the ellipsis before or after it.
  std::string_view text;
  /// All the text before it, then a little of the text on either side.
  std::string_view before;
  std::string_view stem;
  std::string_view sequel;

  /// Nothing when it stands for a whole value.
  std::optional<std::size_t> characters() const {
    std::size_t count = 0;
    return std::from_chars(text.data() + 2, &text.back(), count).ptr == &text.back() ? std::optional(count)
                                                                                     : std::nullopt;
  }
};

/// Every key and scalar, decoded, a line each.
std::string flatten(json::Value arguments) {
  std::string text;
  Trail::walk(arguments, [&](json::Value value, const Trail&) {
    text += value.key().starts_with(records::clip_marker) ? value.key() + '\n' : "";
    text += value.is_string() ? value.string() + '\n' : value.empty() ? std::string(value.raw()) + '\n' : "";
    return true;
  });
  return text;
}

std::string_view stem_of(std::string_view before) {
  before = before.substr(0, before.find_last_not_of(separators) + 1);
  before.remove_prefix(utf8::prefix(before, before.size() - std::min(before.size(), stem_bytes)).size());
  return before.substr(before.find_last_of(breaks) + 1);
}

std::string_view sequel_of(std::string_view after) {
  after = utf8::prefix(after, stem_bytes);
  return trim(after.substr(0, after.find_first_of(breaks)));
}

std::vector<Marker> markers_in(std::string_view text) {
  constexpr std::size_t longest_marker = 400;
  std::vector<Marker> markers;
  for (auto at = text.find("[+"); at != std::string_view::npos && markers.size() < most_markers;
       at = text.find("[+", at + 1)) {
    const std::size_t size = text.substr(at, longest_marker).find(']') + 1;
    if (size < 4 || !is_digit(text[at + 2])) {
      continue;
    }
    const std::string_view before = text.substr(0, at);
    const std::string_view after = text.substr(at + size);
    if (before.ends_with(ellipsis)) {
      const std::string_view shown = before.substr(0, at - ellipsis.size());
      markers.push_back({text.substr(at, size), shown, stem_of(shown), sequel_of(after)});
    } else if (after.starts_with(ellipsis)) {
      markers.push_back({.text = text.substr(at, size), .sequel = sequel_of(after.substr(ellipsis.size()))});
    }
  }
  return markers;
}

bool is_beside(std::string_view text, const Marker& marker) {
  return (!marker.stem.empty() && contains(text, marker.stem)) ||
         (marker.sequel.size() >= stem_bytes / 2 && contains(text, marker.sequel));
}

/// How well a result explains a marker.
enum class Match { none, plausible, exact, own_text };

Match explains(json::Value value, const Marker& marker) {
  const auto hidden = marker.characters();
  if (value.is_array() || value.is_object()) {
    return !hidden && contains(marker.text, size_in_words(value.raw().size())) &&
                   marker_for_value(value).ends_with(marker.text)
               ? Match::exact
               : Match::none;
  }
  const std::string text = value.is_string() ? value.string() : std::string(value.raw());
  if (!hidden || !is_beside(text, marker)) {
    return Match::none;
  }
  std::string_view shown = text;
  for (std::size_t left = *hidden; left > 0 && !shown.empty(); --left) {
    shown = utf8::prefix(shown, shown.size() - 1);
  }
  return !shown.empty() && marker.before.ends_with(shown) ? Match::exact : Match::plausible;
}

struct Explanation {
  Match match = Match::none;
  std::string result;
  /// Of the whole value, if the match is exact.
  std::string path;
};

Explanation explain(const std::string& id, const Source& source, const Marker& marker) {
  Explanation best = {.result = id};
  const auto search = [&](json::Value root, const std::string& root_path) {
    Trail::walk(root, [&](json::Value value, const Trail& trail) {
      if (const Match match = explains(value, marker); match > best.match) {
        best.match = match;
        best.path = match == Match::exact ? trail.path(root_path) : "";
      }
      return best.match != Match::exact;
    });
  };
  if (const formats::Data* data = source.main->data()) {
    search(data->document.root(), "");
  }
  for (const records::Member& aside : source.asides) {
    search(aside.value, aside.path);
  }
  if (best.match == Match::none && is_beside(*source.main->text(), marker)) {
    best.match = Match::plausible;
  }
  // Text about markers, which a model may well write back.
  if ((best.match != Match::none || marker.stem.empty()) && contains(source.bytes.view, marker.text)) {
    best.match = Match::own_text;
  }
  return best;
}

std::string refusal(std::string_view what, const Explanation& explanation) {
  json::Object arguments;
  arguments.add("result", explanation.result);
  if (!explanation.path.empty()) {
    arguments.add("path", explanation.path);
  }
  return fmt::format(
      "this call was not made, because its arguments hold {}. Get the whole value with {} {} and send that",
      what, read_tool_name, arguments.add("full", true).text());
}

}  // namespace

bool may_hold_clipped(json::Value arguments) {
  const std::string_view raw = arguments.raw();
  // Some encoders escape the ellipsis, and a few the plus sign as well.
  const bool has_ellipsis = contains(raw, ellipsis) || contains(raw, "\\u2026");
  return (has_ellipsis && (contains(raw, "[+") || contains(raw, "[\\u002"))) || contains(raw, "truncated\\");
}

std::optional<std::string> find_clipped(Library& library, const Call& call) {
  const std::string text = flatten(call.arguments.root());
  const std::vector<Marker> markers = markers_in(text);
  const auto recent =
      library.store().recent(call.caller, recent_results).value_or(std::vector<std::string>());
  for (const std::string& id : recent) {
    if (contains(text, fmt::format(R"({{"result":"{}","truncated":true)", id))) {
      return refusal("a page that is only part of a result", {.result = id});
    }
  }
  std::vector<Explanation> best(markers.size());
  // Oldest first, so that reading them leaves their order of use as it was, and the newest wins a tie.
  for (auto id = recent.rbegin(); id != recent.rend() && !markers.empty(); ++id) {
    const auto source = library.find({call.caller, *id});
    for (std::size_t i = 0; source && i < markers.size(); ++i) {
      if (Explanation explanation = explain(*id, **source, markers[i]); explanation.match >= best[i].match) {
        best[i] = std::move(explanation);
      }
    }
  }
  for (std::size_t i = 0; i < markers.size(); ++i) {
    if (best[i].match == Match::plausible || best[i].match == Match::exact) {
      return refusal(
          fmt::format("a value as a page clipped it, at \"{}…{}\"", markers[i].stem, markers[i].text),
          best[i]);
    }
  }
  return std::nullopt;
}

}  // namespace weir::results
