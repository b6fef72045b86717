#include "weir/audit/doctor.hpp"

#include <algorithm>
#include <array>

#include "weir/base/system.hpp"
#include "weir/base/table.hpp"
#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/json/build.hpp"
#include "weir/store/open.hpp"

namespace weir::audit {
namespace {

using enum Check::Verdict;

constexpr int format_version = 1;

std::string_view name_of(Check::Verdict verdict) {
  constexpr std::array<std::string_view, 3> names = {"ok", "unsure", "failed"};
  return names.at(static_cast<std::size_t>(verdict));
}

Result<> try_store(store::ManagedStore& store) {
  constexpr std::size_t id_length = 12;
  const store::Key key{"doctor", random_id(id_length)};
  return store.put(key, {.call = "weir doctor"}, key.id).and_then([&]() -> Result<> {
    const auto read = store.get(key);
    const Result<> removed = store.remove(key);
    if (!read) {
      return fail(read.error());
    }
    return std::holds_alternative<store::Original>(*read) ? removed : fail("what was just written is gone");
  });
}

/// A command that was broken across lines could not be pasted.
std::string fix_lines(std::string_view fix, const std::string& indent) {
  const std::size_t colon = fix.find(":\n");
  return colon == std::string_view::npos
             ? wrap(fix, indent + "Fix: ")
             : wrap(fix.substr(0, colon + 1), indent + "Fix: ") +
                   fmt::format("{}       {}\n", indent, utf8::printable(fix.substr(colon + 2)));
}

std::string lines_of(const Check& check) {
  const std::string lead = fmt::format("{:8}", check.verdict == failed ? "FAILED" : name_of(check.verdict));
  const std::string indent(lead.size(), ' ');
  const std::string title = check.name + (check.place.empty() ? "" : " (" + check.place + ')');
  if (check.verdict == ok) {
    return wrap(title + ": " + check.finding, lead);
  }
  std::string lines = '\n' + wrap(title, lead) + wrap(check.finding, indent);
  for (const std::string& line : check.output) {
    lines += wrap(line, indent + "| ");
  }
  return lines + fix_lines(check.fix, indent);
}

std::string tally(const std::vector<Check>& checks) {
  const auto is_server = [](const Check& check) { return check.kind == "server"; };
  const auto works = [&](const Check& check) { return is_server(check) && check.verdict == ok; };
  const std::size_t failures = std::ranges::count(checks, failed, &Check::verdict);
  const std::size_t doubts = std::ranges::count(checks, unsure, &Check::verdict);
  return fmt::format("{} of {} in order; {} to fix{}.\n", std::ranges::count_if(checks, works),
                     counted(std::ranges::count_if(checks, is_server), "server"),
                     failures == 0 ? "nothing" : counted(failures, "thing"),
                     doubts == 0 ? "" : fmt::format(", {} to look at", doubts));
}

}  // namespace

Check check_store(const config::Config& settings) {
  Check check{.kind = "store", .name = "store", .place = store::describe(settings.store).value_or("")};
  const Result<> tried = try_store(*store::open(settings.store, settings.retention));
  check.finding = tried ? "results can be kept" : tried.error().message;
  if (!tried) {
    check.verdict = failed;
    check.problem = "unusable_store";
    check.fix = fmt::format(
        "{}, or choose another with --store or in weir.toml. Until then, what a large result leaves out "
        "cannot be read back.",
        contains(settings.store, "://") ? "Check that this server runs and takes the password"
                                        : "Make it a folder that you can write to, on a disk with room");
  }
  return check;
}

std::string to_json(const std::vector<Check>& checks, const std::vector<std::string>& notes) {
  json::Array all;
  for (const Check& check : checks) {
    json::Object object;
    object.add("kind", check.kind)
        .add("name", check.name)
        .add("place", check.place)
        .add("verdict", name_of(check.verdict))
        .add("finding", check.finding);
    if (check.verdict != ok) {
      object.add("problem", check.problem).add("output", check.output).add("fix", check.fix);
    }
    all.add(object);
  }
  return json::Object().add("format", format_version).add("checks", all).add("notes", notes).text();
}

std::string to_text(const std::vector<Check>& checks, const std::vector<std::string>& notes) {
  std::string text;
  // What needs attention comes last, where a terminal leaves it in sight.
  for (const Check::Verdict verdict : {ok, unsure, failed}) {
    for (const Check& check : checks) {
      text += check.verdict == verdict ? lines_of(check) : "";
    }
  }
  text += '\n';
  for (const std::string& note : notes) {
    text += wrap(note, "! ");
  }
  text += tally(checks);
  return text.substr(text.find_first_not_of('\n'));
}

}  // namespace weir::audit
