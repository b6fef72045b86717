#include "weir/results/text/outline.hpp"

#include <algorithm>
#include <array>

#include "weir/results/text/display.hpp"

namespace weir::results::text {
namespace {

constexpr std::size_t title_bytes = 90;

using ByDepth = std::array<std::size_t, deepest_heading + 1>;

/// The indexes of `wanted` headings, in order.
std::vector<std::size_t> choose(const std::vector<Heading>& headings, const ByDepth& totals,
                                std::size_t wanted) {
  ByDepth quotas{};
  for (std::size_t depth = 0; depth < totals.size(); ++depth) {
    quotas[depth] = std::min(totals[depth], wanted);
    wanted -= quotas[depth];
  }
  std::vector<std::size_t> chosen;
  ByDepth seen{};
  ByDepth taken{};
  for (std::size_t index = 0; index < headings.size(); ++index) {
    const std::size_t depth = headings[index].depth;
    if (taken[depth] < quotas[depth] && taken[depth] * totals[depth] <= seen[depth] * quotas[depth]) {
      chosen.push_back(index);
      ++taken[depth];
    }
    ++seen[depth];
  }
  return chosen;
}

}  // namespace

std::optional<FirstView> outline_view(std::string_view text, const Outline& outline, const Room& room) {
  const std::vector<Heading>& headings = outline.headings;
  ByDepth totals{};
  for (const Heading& heading : headings) {
    ++totals[heading.depth];
  }
  const auto render = [&](std::size_t wanted) {
    const std::vector<std::size_t> chosen = choose(headings, totals, wanted);
    std::string body;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      const Heading& heading = headings[chosen[i]];
      const std::size_t hidden = (i + 1 < chosen.size() ? chosen[i + 1] : headings.size()) - chosen[i] - 1;
      body += fmt::format("{}: {}", heading.number,
                          clip(outline.title(text.substr(heading.offset), heading.depth), title_bytes));
      body += hidden > 0 ? fmt::format(" (+{})\n", hidden) : "\n";
    }
    return body;
  };
  const std::size_t shown = room.most_that_fit(headings.size(), render);
  if (shown == 0) {
    return std::nullopt;
  }
  return FirstView{
      .body = render(shown),
      .shows = shown == headings.size()
                   ? "outline"
                   : fmt::format("outline ({} of {} entries; +N are hidden)", shown, headings.size())};
}

}  // namespace weir::results::text
