#include <algorithm>
#include <bit>
#include <functional>
#include <vector>

#include "weir/results/text/align.hpp"
#include "weir/results/text/display.hpp"
#include "weir/results/text/kind.hpp"
#include "weir/results/text/lines.hpp"
#include "weir/results/text/since.hpp"
#include "weir/results/text/snapshot.hpp"

namespace weir::results::text {
namespace {

constexpr std::size_t changed_bytes = 400;
constexpr std::size_t context_bytes = 120;
/// Up to this many changed lines, each change is placed by the line above it.
constexpr std::size_t few_changes = 40;

std::vector<std::uint64_t> hashes_of(std::string_view text, bool without_refs) {
  const std::hash<std::string_view> hash;
  std::vector<std::uint64_t> hashes;
  hashes.reserve(count_lines(text));
  for (Line line(text); line; line.next()) {
    const std::string_view words = line.text();
    const std::string_view ref = without_refs ? ref_of(words) : words.substr(0, 0);
    const auto at = static_cast<std::size_t>(ref.data() - words.data());
    hashes.push_back(std::rotl(hash(words.substr(0, at)), 1) ^ hash(words.substr(at + ref.size())));
  }
  return hashes;
}

std::size_t run_at(const Line& line, const std::vector<bool>& marks) {
  std::size_t length = 0;
  while (line.number() + length <= marks.size() && marks[line.number() + length - 1]) {
    ++length;
  }
  return length;
}

/// Moves `line` past the run. A long line is shown where it differs from its counterpart in `others`.
void append_run(std::string& body, char mark, Line& line, std::size_t length, Line others,
                std::size_t other_length) {
  for (std::size_t i = 0; i < length; ++i, line.next()) {
    std::size_t at = 0;
    if (i < other_length) {
      at = first_difference(line.text(), others.text());
      others.next();
    }
    body += fmt::format("{}{}: {}\n", mark, line.number(), window(line.text(), at, changed_bytes));
  }
}

}  // namespace

Changes changed_lines(std::string_view earlier, std::string_view later) {
  if (earlier == later) {
    return {.summary = "no change"};
  }
  const bool are_snapshots = kind_of(earlier) == Kind::snapshot && kind_of(later) == Kind::snapshot;
  const Alignment marks = align(hashes_of(earlier, are_snapshots), hashes_of(later, are_snapshots));
  const auto added = static_cast<std::size_t>(std::ranges::count(marks.added, true));
  const auto removed = static_cast<std::size_t>(std::ranges::count(marks.removed, true));

  Changes changes;
  bool refs_changed = false;
  Line before(earlier);
  Line after(later);
  while (before || after) {
    const std::size_t gone = run_at(before, marks.removed);
    const std::size_t come = run_at(after, marks.added);
    if (gone + come == 0) {
      refs_changed = refs_changed || before.text() != after.text();
      before.next();
      after.next();
      continue;
    }
    if (Line above = after; added + removed <= few_changes && above.previous()) {
      changes.body += fmt::format(" {}: {}\n", above.number(), clip(above.text(), context_bytes));
    }
    const Line first_gone = before;
    append_run(changes.body, '-', before, gone, after, come);
    append_run(changes.body, '+', after, come, first_gone, gone);
  }
  changes.summary = fmt::format("{} line{} added, {} removed{}", added, added == 1 ? "" : "s", removed,
                                refs_changed ? "; other refs changed too, so grep this result for them" : "");
  return changes;
}

}  // namespace weir::results::text
