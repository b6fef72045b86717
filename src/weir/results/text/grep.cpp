#include "weir/results/text/grep.hpp"

#include <algorithm>
#include <vector>

#include <re2/re2.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/results/text/display.hpp"
#include "weir/results/text/kind.hpp"
#include "weir/results/text/lines.hpp"
#include "weir/results/text/snapshot.hpp"

namespace weir::results::text {
namespace {

constexpr std::size_t context_bytes = 160;
constexpr std::size_t most_windows = 5;

/// The capitals of `\S` and the like are not letters to find.
bool has_capitals(std::string_view pattern) {
  for (std::size_t i = 0; i < pattern.size(); i += pattern[i] == '\\' ? 2 : 1) {
    if (is_upper(pattern[i])) {
      return true;
    }
  }
  return false;
}

/// Writes the listing. A log is searched and shown as a terminal would display it; other text as it is.
class Listing {
public:
  Listing(std::string_view text, const Pattern& pattern)
      : text_(text), pattern_(pattern), kind_(kind_of(text)) {}

  Matches write() {
    std::vector<bool> is_match(1);
    for (Line line(text_); line; line.next()) {
      is_match.push_back(matches(words_of(line)));
    }
    const auto count = static_cast<std::size_t>(std::ranges::count(is_match, true));
    context_ = count <= 3 ? 2 : (count <= 10 ? 1 : 0);
    match_bytes_ = count <= 10 ? 500 : 240;
    std::size_t context_until = 0;
    for (Line line(text_); line && count > 0; line.next()) {
      if (kind_ == Kind::snapshot) {
        follow_ancestors(line);
      }
      if (is_match[line.number()]) {
        add_lead(line);
        add_match(line);
        context_until = line.number() + context_;
      } else if (line.number() <= context_until) {
        add_context(line);
      }
    }
    return {.body = std::move(body_), .count = count};
  }

private:
  /// Valid until the next call.
  std::string_view words_of(const Line& line) {
    return kind_ == Kind::log ? displayed_ = as_displayed(line.text()) : line.text();
  }

  bool matches(std::string_view words) const {
    words.remove_suffix(words.ends_with('\r') ? 1 : 0);
    // A log's first view has no timestamps, so `^` must also match after them.
    return pattern_.matches(words) ||
           (kind_ == Kind::log && pattern_.has_line_start() && pattern_.matches(without_timestamps(words)));
  }

  void follow_ancestors(const Line& line) {
    const std::size_t indent = indent_of(line.text());
    while (!ancestors_.empty() && ancestors_.back().indent >= indent) {
      ancestors_.pop_back();
    }
    if (!ref_of(line.text()).empty()) {
      ancestors_.push_back({line, indent});
    }
  }

  /// What comes before a match. Text in a snapshot is clicked by the ref of the element round it.
  void add_lead(const Line& match) {
    Line line = match;
    while (line.number() > written_ + 1 && match.number() - line.number() < context_) {
      line.previous();
    }
    if (!ancestors_.empty()) {
      if (const Line& holder = ancestors_.back().line;
          holder.number() > written_ && holder.number() < line.number()) {
        add_context(holder);
      }
    }
    for (; line.number() < match.number(); line.next()) {
      add_context(line);
    }
  }

  void add_match(const Line& line) {
    const std::string_view words = words_of(line);
    std::size_t from = 0;
    for (std::size_t windows = 0; windows == 0 || from < words.size(); ++windows) {
      const auto found = pattern_.find(words, from);
      if (!found && windows > 0) {
        return;
      }
      if (windows == most_windows) {
        add(line, ':', "(more matches in this line)");
        return;
      }
      const std::size_t at = found ? static_cast<std::size_t>(found->data() - words.data()) : 0;
      const std::string shown = window(words, at, match_bytes_);
      add(line, ':', shown);
      from = shown == words ? words.size() : at + std::max(match_bytes_ / 2, found ? found->size() : 0);
    }
  }

  void add_context(const Line& line) { add(line, '-', clip(words_of(line), context_bytes)); }

  void add(const Line& line, char mark, std::string_view words) {
    if (context_ > 0 && written_ > 0 && line.number() > written_ + 1) {
      body_ += "--\n";
    }
    body_.append(std::to_string(line.number())).append({mark, ' '}).append(words) += '\n';
    written_ = line.number();
  }

  struct Ancestor {
    Line line;
    std::size_t indent;
  };

  std::string_view text_;
  const Pattern& pattern_;
  Kind kind_;
  std::size_t context_ = 0;
  std::size_t match_bytes_ = 0;
  std::vector<Ancestor> ancestors_;
  std::string displayed_;
  std::string body_;
  std::size_t written_ = 0;
};

}  // namespace

struct Pattern::Compiled : RE2 {
  using RE2::RE2;
};

Result<Pattern> Pattern::compile(std::string_view pattern) {
  if (pattern.empty()) {
    return fail("the grep pattern is empty");
  }
  RE2::Options options(RE2::Quiet);
  options.set_case_sensitive(has_capitals(pattern));
  Pattern result;
  result.compiled_ = std::make_shared<const Compiled>(fmt::format("(?m){}", pattern), options);
  if (!result.compiled_->ok()) {
    std::string error = result.compiled_->error();
    RE2::Replace(&error, R"(\(\?m\))", "");
    return fail(
        "bad grep pattern: {}. It is RE2: no lookaround or backreferences, and ( [ * + ? need a backslash "
        "to stand for themselves",
        utf8::printable(clip(error, 120)));
  }
  return result;
}

Result<Pattern> Pattern::compile_loosely(std::string_view pattern) {
  std::string meant(pattern);
  RE2::Replace(&meant, "^/(.+)/[gim]*$", R"(\1)");
  RE2::GlobalReplace(&meant, R"(\\\|)", "|");
  RE2::GlobalReplace(&meant, R"(": ?("|\w))", R"(": ?\1)");
  // An empty alternative would match every line.
  const auto loose = compile(meant);
  return compile(
      fmt::format("(?i){}|{}", RE2::QuoteMeta(pattern), loose && !loose->matches("") ? meant : pattern));
}

std::optional<std::string_view> Pattern::find(std::string_view text, std::size_t from) const {
  re2::StringPiece match;
  if (!compiled_->Match(text, from, text.size(), RE2::UNANCHORED, &match, 1)) {
    return std::nullopt;
  }
  return std::string_view(match.data(), match.size());
}

bool Pattern::matches(std::string_view text) const {
  return compiled_->Match(text, 0, text.size(), RE2::UNANCHORED, nullptr, 0);
}

bool Pattern::has_line_start() const {
  return contains(compiled_->pattern(), "^");
}

Matches grep(std::string_view text, const Pattern& pattern) {
  return Listing(text, pattern).write();
}

}  // namespace weir::results::text
