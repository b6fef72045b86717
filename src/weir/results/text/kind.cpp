#include "weir/results/text/kind.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include <re2/re2.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/results/text/display.hpp"
#include "weir/results/text/failures.hpp"
#include "weir/results/text/lines.hpp"
#include "weir/results/text/markdown.hpp"
#include "weir/results/text/rules.hpp"
#include "weir/results/text/snapshot.hpp"

namespace weir::results::text {
namespace {

constexpr std::size_t window_bytes = std::size_t{128} * 1024;
constexpr std::size_t window_lines = 120;
constexpr std::size_t end_bytes = 8192;

enum class Look { plain, log, code, setting, sentence };

Look look_of(std::string_view line) {
  using enum Look;
  static const Rules<Look> rules = {
      // Services: a level, or a time after a short prefix such as a container's name.
      {log,
       R"(^(\S+ +\| +|\[[^\]]*\] ?)?[\[<]?(TRACE|DEBUG|INFO|NOTICE|WARN(ING)?|ERROR|FATAL|CRITICAL|SEVERE))"
       R"((\]|>|:\S| +[^ =:]|: +[^"'\d]))"},
      {log, R"(^[^"'=,]{0,70}(\d\d?:\d\d?:\d\d|\d\d\.\d\d\.\d\d\.\d{3})([.,:]\d+)?[^ ,"]*(,? |)"
            R"(\|).*[A-Za-z\x{4E00}-\x{9FFF}])"},
      {log, R"(^[\d .:/-]{10,} \[?(DEBUG|INFO|WARN(ING)?|ERROR|FATAL)\b)"},
      {log, R"(^(time|ts|t|level|lvl)=\S+ .*\w=|^\S+ \S+ \S+ \[\d\d/\w{3}/\d{4}:|^\d+:[MCSX] \d\d \w{3} )"},
      {log, R"(^\{.*"(level|severity|lvl)\": ?.*\}$|^[\[【](信息|调试|警告|错误)[\]】])"},
      // Compilers, builds and package managers.
      {log,
       R"(^\S+[:(]\d+[:,)\d]* ?:? (fatal error|error|warning|note|错误|警告)|^(error|warning)(\[\w+\])?: )"},
      {log, R"(^ +\| +[~^]|^ +--> \S+:\d|^\[ *\d+(%|/\d+)\] |^#\d+ (\d+\.\d+|DONE|CACHED|\[|sha256))"},
      {log, R"(^(g?make(\[\d+\])?:|npm (ERR!|WARN|warn|error|info|http)|> Task :|Step \d+/\d+|##\[|)"
            R"(\++ [a-z]+ -))"},
      {log,
       R"(^ *(Compiling|Downloading|Downloaded|Collecting|Installing|Unpacking|Setting up|Fetching|Checking|)"
       R"(Building|Preparing to|Selecting|Requirement already|Get:\d+|go: downloading) \S+ ?\S*[\d(/.]\S)"},
      {log, R"(^(libtool: |checking .*\.\.\. |-- [A-Z]|\S*\b(gcc|g\+\+|cc|c\+\+|clang\S*) .*-[co] ))"},
      {log, R"(^ *(In file included )?from \S+:\d+[:,\d]+$|: (warning|error) [A-Z]*\d*: |)"
            R"(^ *\[[A-Za-z][\w .-]+\] +[^ =])"},
      // Test runners and stack traces.
      {log,
       R"(^ *(=== (RUN|PAUSE|CONT)|--- (PASS|FAIL|SKIP)|(not )?ok +\S|PASS\b|FAIL\b|[✓✔✕✗✖√] |# Subtest))"},
      {log, R"(^\[ *(RUN|OK|FAILED|PASSED) *\]| \.\.\. ?(ok|FAIL|FAILED|ERROR|skipped.*|ignored)$)"},
      {log, R"(\S (PASSED|FAILED|SKIPPED)( +\[ *\d+%\])?$|[.sFEx] +\[ *\d+%\]$|Test +#\d+: )"},
      {log, R"(^\s+at \S.*(:\d+\)?|Method\)|Source\))$|^ *File ".*", line \d+|^Traceback \(most)"},

      {sentence, R"(^(\.\. |[-*+] [\[`*A-Z]|\|.*\|$))"},
      {code, R"([;{}]$|\):$|[(\[]$|=>|:=|^\s*(//|/\*|\*/|#include|#define|#if|#!|"""|@\w+\(|[\])}]+,?$))"},
      {code, R"(^\s*(import [\w.{*"(]|from \S+ import |)"
             R"((def|fn|func|function|class|module|package) [\w.]+($|[(:<]| [<{(])))"},
      {code, R"(^\s*((const|let|var|export|local) \w+ ?[=:]|(end|fi|done|esac|else:?|try:)$|[\w.]+\(.*\)$))"},
      {code,
       R"(^\s+(return|if|for|while|raise|assert) .*[(=\[_]|^\s*[\w.\[\]$]+ ?[-+|:?]?= ?\S|; (then|do)$)"},
      {setting, R"(^\s*(- )?["']?[a-z_][\w./-]*["']?:( |$)|^\s*(-- |;|%|=\w)|^(FROM|RUN|COPY|ENV) )"},
      {setting, R"(^\s*[a-z][\w.-]* -{1,2}[a-z]\S* (.* )?-{1,2}[a-zA-Z])"},
      {sentence,
       R"(^\s*([-*+>]|\d+[.)]) |\]\(|\]: |::$|([A-Za-z\x{C0}-\x{7FF}]+[,.:]? ){4}|[\x{3040}-\x{D7AF}]{4})"},
  };
  return rules.classify(line);
}

struct Sampled {
  std::string text;
  bool coloured;
};
using Sample = std::vector<Sampled>;

/// Lines that are not blank, from the beginning, the middle and the end.
Sample sample_of(std::string_view text) {
  Sample sample;
  std::size_t taken = 0;
  const auto take = [&](std::size_t from) {
    const std::size_t start = std::max(from, taken);
    Line line(text.substr(std::min(start, text.size()), window_bytes));
    if (start > taken) {
      line.next();  // It began in mid-line.
    }
    for (; line && line.number() <= window_lines; line.next()) {
      if (std::string shown = start_as_displayed(line.text()); !shown.empty()) {
        sample.push_back({std::move(shown), contains(line.text(), "\x1b")});
      }
    }
    taken = start + line.offset();
  };
  take(0);
  take(text.size() / 2);
  take(text.size() - std::min(text.size(), end_bytes));
  return sample;
}

template <class Test>
std::size_t count(const Sample& sample, Test test) {
  return static_cast<std::size_t>(
      std::ranges::count_if(sample, [&](const Sampled& line) { return test(line.text); }));
}

bool is_snapshot(const Sample& sample) {
  return 2 * count(sample, [](std::string_view line) { return !element_of(line).role.empty(); }) >
         sample.size();
}

bool is_diff(const Sample& sample) {
  static const RE2 header(R"(diff -.*|@@+ -\d+(,\d+)? .*@@.*)");
  static const RE2 part(
      R"([ +\-@\\].*|(diff|index|new|old|deleted|rename|similarity|Binary|commit|\w+:) .*)");
  const auto first =
      std::ranges::find_if(sample, [](const Sampled& line) { return RE2::FullMatch(line.text, header); });
  // A program may hold a diff in a string.
  const auto is_program = [](const Sampled& line) {
    return indent_of(line.text) == 0 && look_of(line.text) == Look::code;
  };
  return first != sample.end() && std::none_of(sample.begin(), first, is_program) &&
         10 * count(sample, [](std::string_view line) { return RE2::FullMatch(line, part); }) >=
             8 * sample.size();
}

bool is_html(std::string_view text) {
  // A fetching tool may put a few lines of its own first.
  static const RE2 page(
      R"((?i)\A(\x{FEFF}|\s|<\?xml[^>]*>|<!--[^>]*>|[a-z][^\n<=({"'`]*\n)*<(!doctype html|html[ >]))");
  static const RE2 fragment(R"((?i)\A\s*<(body|main|article|section|div|h[1-6]|p)[ >])");
  static const RE2 template_syntax(R"(<\?php|<%|\{%|\{#|@(if|foreach) ?\(| (v-if|v-for|\*ngIf|className)=)");
  const std::string_view start = utf8::prefix(text, 4096);
  // Markdown often opens with a centred logo.
  return (RE2::PartialMatch(start, page) ||
          (RE2::PartialMatch(start, fragment) && !contains(text.substr(0, window_bytes), "\n## "))) &&
         !RE2::PartialMatch(start, template_syntax);
}

/// Failed tests print much code, but no program's own last line is a sentence that says it failed.
bool ends_in_verdict(std::string_view text) {
  const std::string last = start_as_displayed(
      Line::last(trim(text.substr(text.size() - std::min(text.size(), end_bytes)))).text());
  return !last.empty() && is_upper(last.front()) && sign_of(last) == Sign::verdict &&
         look_of(last) != Look::code && look_of(last) != Look::setting;
}

bool is_log(const Sample& sample) {
  std::size_t logged = 0;
  std::size_t code = 0;
  std::size_t authored = 0;
  for (const Sampled& line : sample) {
    const Look look = timestamp_of(line.text).empty() ? look_of(line.text) : Look::log;
    logged += look == Look::log || (line.coloured && look != Look::code) ? 1 : 0;
    code += look == Look::code ? 1 : 0;
    authored += look == Look::code || look == Look::setting || line.text.starts_with("# ") ? 1 : 0;
  }
  // Any program's output is a log if it ends in a verdict.
  const auto is_verdict = [](const Sampled& line) { return sign_of(line.text) == Sign::verdict; };
  return (4 * logged >= sample.size() && logged > 4 * code) ||
         (8 * authored < sample.size() &&
          std::any_of(sample.end() - std::min<std::ptrdiff_t>(std::ssize(sample), 5), sample.end(),
                      is_verdict));
}

/// Read from the beginning, since from elsewhere there is no telling what lies inside a fence.
bool is_prose(std::string_view text) {
  static const RE2 program_start(
      R"(\A(\s|# .*\n|#\n)*(#[!\[]|/\*|//|r?"""|'''|<\?|\+?[{(]|\[\s*[{\["]|.*;\r?\n))");
  if (RE2::PartialMatch(utf8::prefix(text, 4096), program_start)) {
    return false;
  }
  const std::string_view start = text.substr(0, window_bytes);
  const std::size_t stride = 1 + (count_lines(start) / (4 * window_lines));
  std::size_t judged = 0;
  std::size_t sentences = 0;
  std::size_t code = 0;
  // The last line at the margin. What prose indents below itself is an example.
  std::string_view lead = start.substr(0, 0);
  MarkdownBlocks blocks;
  for (Line line(start); line; line.next()) {
    const std::string_view words = line.text();
    if (!blocks.is_text(line) || trim(words).empty()) {
      continue;
    }
    const bool follows_lead = lead.data() + lead.size() + 1 == words.data();
    // Comments come in runs; titles do not.
    const bool is_comment = words.starts_with("# ") && lead.starts_with('#') && follows_lead;
    lead = indent_of(words) == 0 ? words : lead;
    if (line.number() % stride != 0 || (words.starts_with('#') && !is_comment)) {
      continue;
    }
    const Look look = is_comment ? Look::code : look_of(start_as_displayed(words));
    if (look == Look::sentence) {
      ++sentences;
    } else if (indent_of(words) > 0 && look_of(start_as_displayed(lead)) == Look::sentence) {
      continue;
    }
    ++judged;
    code += look == Look::code || look == Look::setting ? 1 : 0;
  }
  return 3 * sentences > judged && sentences > 5 * code;
}

}  // namespace

Kind kind_of(std::string_view text) {
  const Sample sample = sample_of(text);
  if (sample.empty()) {
    return Kind::other;
  }
  if (is_diff(sample)) {
    return Kind::diff;
  }
  if (is_snapshot(sample)) {
    return Kind::snapshot;
  }
  if (is_html(text)) {
    return Kind::html;
  }
  if (is_log(sample) || ends_in_verdict(text)) {
    return Kind::log;
  }
  return is_prose(text) ? Kind::prose : Kind::other;
}

bool is_listing(std::string_view text) {
  constexpr std::size_t least_lines = 100;
  Sample sample = sample_of(text);
  std::erase_if(sample, [](const Sampled& line) { return line.text.starts_with('#'); });
  const auto is_plain = [](std::string_view line) {
    return indent_of(line) == 0 && look_of(line) == Look::plain;
  };
  return sample.size() >= least_lines && 10 * count(sample, is_plain) >= 9 * sample.size();
}

}  // namespace weir::results::text
