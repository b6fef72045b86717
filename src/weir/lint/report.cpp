#include "weir/lint/report.hpp"

#include <algorithm>

#include "weir/base/hash.hpp"
#include "weir/base/table.hpp"
#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/json/build.hpp"

namespace weir::lint {
namespace {

using json::Array;
using json::Object;

std::string subject_of(const Finding& finding) {
  return finding.tool.empty() ? finding.server : finding.server + '/' + finding.tool;
}

/// SARIF reads brackets as links and braces as placeholders.
Object sarif_message(std::string_view text) {
  std::string plain;
  for (const char c : utf8::repair(utf8::printable(text))) {
    plain += c == '[' || c == ']' ? "\\" : "";
    plain.append(c == '{' || c == '}' ? 2 : 1, c);
  }
  return Object().add("text", plain);
}

std::string uri_of(std::string_view path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char c : path.substr(path.starts_with("./") ? 2 : 0)) {
    uri += is_alnum(c) || contains("/-._~", {&c, 1}) ? std::string(1, c)
                                                     : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

Object sarif_location(const Finding& finding, const std::optional<Place>& place) {
  Object location;
  if (place) {
    location.add("physicalLocation", Object()
                                         .add("artifactLocation", Object().add("uri", uri_of(place->file)))
                                         .add("region", Object().add("startLine", place->line)));
  }
  return location.add("logicalLocations",
                      Array().add(Object()
                                      .add("fullyQualifiedName", subject_of(finding))
                                      .add("kind", finding.tool.empty() ? "module" : "function")));
}

Object sarif_result(const Outcome& outcome, const Finding& finding) {
  const std::uint64_t fingerprint =
      stable_hash(subject_of(finding) + '\n' + finding.rule + '\n' + finding.detail);
  return Object()
      .add("ruleId", finding.rule)
      .add("ruleIndex", std::ranges::find(rules(), finding.rule, &Rule::id) - rules().begin())
      .add("level", to_string(finding.level))
      .add("message",
           sarif_message(fmt::format("{}: {} Fix: {}", subject_of(finding), finding.problem, finding.fix)))
      .add("locations", Array().add(sarif_location(finding, outcome.place_of(finding))))
      .add("partialFingerprints", Object().add("weir/v1", fmt::format("{:016x}", fingerprint)));
}

}  // namespace

std::optional<Place> Outcome::place_of(const Finding& finding) const {
  const auto found = places.find(finding.server);
  return found == places.end() ? std::nullopt : found->second.of(finding.tool);
}

std::string to_text(const Outcome& outcome) {
  std::string text;
  for (const Finding& finding : outcome.findings.left) {
    const auto place = outcome.place_of(finding);
    text += utf8::printable(
        fmt::format("{}{}: {}: {} [{}]", place ? fmt::format("{}:{}: ", place->file, place->line) : "",
                    to_string(finding.level), subject_of(finding), finding.problem, finding.rule));
    text += fmt::format("\n  Fix: {}\n", utf8::printable(finding.fix));
  }
  return text;
}

std::string summary_of(const Outcome& outcome) {
  const auto& [left, accepted, stale] = outcome.findings;
  std::vector<std::string> counts;
  for (const Level level : {Level::error, Level::warning, Level::note}) {
    if (const auto count = std::ranges::count(left, level, &Finding::level); count > 0) {
      counts.push_back(counted(count, to_string(level)));
    }
  }
  std::string text = fmt::format("{} in {}", counts.empty() ? "no findings" : join(counts, ", "),
                                 counted(outcome.tools, "tool"));
  text += outcome.samples > 0 ? " and " + counted(outcome.samples, "sample call") : "";
  text += accepted > 0 ? fmt::format("; the baseline accepts {} more", accepted) : "";
  return text + (stale > 0 ? fmt::format("; --update-baseline would drop {} that did not recur", stale) : "");
}

std::string to_json(const Outcome& outcome) {
  Array findings;
  for (const Finding& finding : outcome.findings.left) {
    Object entry;
    entry.add("rule", finding.rule)
        .add("level", to_string(finding.level))
        .add("server", finding.server)
        .add("tool", finding.tool.empty() ? json::Item(nullptr) : finding.tool)
        .add("problem", finding.problem)
        .add("fix", finding.fix);
    if (const auto place = outcome.place_of(finding)) {
      entry.add("file", place->file).add("line", place->line);
    }
    findings.add(entry);
  }
  return Object()
      .add("version", 1)
      .add("tools", outcome.tools)
      .add("samples", outcome.samples)
      .add("accepted", outcome.findings.accepted)
      .add("stale", outcome.findings.stale)
      .add("failures", outcome.failures)
      .add("findings", findings)
      .text();
}

std::string to_sarif(const Outcome& outcome, std::string_view version) {
  Array descriptors;
  for (const Rule& rule : rules()) {
    descriptors.add(Object()
                        .add("id", rule.id)
                        .add("shortDescription", sarif_message(rule.summary))
                        .add("defaultConfiguration", Object().add("level", to_string(rule.level))));
  }
  Array failures;
  for (const std::string& failure : outcome.failures) {
    failures.add(Object().add("level", "error").add("message", sarif_message(failure)));
  }
  Array results;
  for (const Finding& finding : outcome.findings.left) {
    results.add(sarif_result(outcome, finding));
  }
  const Object driver = Object().add("name", "weir").add("version", version).add("rules", descriptors);
  const Object invocation =
      Object().add("executionSuccessful", failures.empty()).add("toolExecutionNotifications", failures);
  const Object run = Object()
                         .add("tool", Object().add("driver", driver))
                         .add("invocations", Array().add(invocation))
                         .add("results", results);
  return Object()
      .add("$schema",
           "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json")
      .add("version", "2.1.0")
      .add("runs", Array().add(run))
      .text();
}

}  // namespace weir::lint
