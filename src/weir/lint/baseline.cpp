#include "weir/lint/baseline.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "weir/base/text.hpp"
#include "weir/json/build.hpp"

namespace weir::lint {
namespace {

constexpr int format_version = 1;

/// Server, tool, rule and detail.
using Key = std::array<std::string, 4>;

json::Item unless_empty(const std::string& text) {
  return text.empty() ? json::Item(json::Value()) : json::Item(text);
}

Result<std::map<Key, std::size_t>> read_entries(json::Value baseline) {
  if (baseline["version"].integer() > format_version) {
    return fail("a newer weir wrote it in format {}; upgrade weir", baseline["version"].raw());
  }
  if (baseline["version"].integer() != format_version || !baseline["findings"].is_array()) {
    return fail("it is no baseline of weir lint; write one with --update-baseline");
  }
  std::map<Key, std::size_t> sizes;
  for (const json::Value entry : baseline["findings"]) {
    const auto size = entry["size"] ? entry["size"].integer() : 0;
    if (!entry["server"].is_string() || !entry["rule"].is_string() || !(size >= 0)) {
      return fail("finding {} needs a server, a rule, and a whole number if it has a size", sizes.size() + 1);
    }
    sizes[{entry["server"].string(), entry["tool"].string(), entry["rule"].string(),
           entry["detail"].string()}] = *size;
  }
  return sizes;
}

}  // namespace

std::string write_baseline(std::span<const Finding> findings) {
  std::vector<std::string> lines;
  for (const Finding& finding : findings) {
    lines.push_back("\n    " + json::Object()
                                   .add("server", finding.server)
                                   .add("tool", unless_empty(finding.tool))
                                   .add("rule", finding.rule)
                                   .add("detail", unless_empty(finding.detail))
                                   .add("size", finding.size > 0 ? json::Item(finding.size) : json::Value())
                                   .text());
  }
  std::ranges::sort(lines);
  return fmt::format("{{\n  \"version\": {},\n  \"findings\": [{}\n  ]\n}}\n", format_version,
                     join(lines, ","));
}

Result<Comparison> compare_with_baseline(json::Value baseline, std::span<const Finding> findings,
                                         bool one_server) {
  const auto sizes = read_entries(baseline);
  if (!sizes) {
    return fail(sizes.error());
  }
  const bool ignores_server =
      one_server && !sizes->empty() && sizes->begin()->first[0] == sizes->rbegin()->first[0];
  Comparison comparison{.stale = sizes->size()};
  for (const Finding& finding : findings) {
    const auto known = sizes->find({ignores_server ? sizes->begin()->first[0] : finding.server, finding.tool,
                                    finding.rule, finding.detail});
    if (known == sizes->end()) {
      comparison.left.push_back(finding);
      continue;
    }
    --comparison.stale;
    if (finding.size <= known->second || known->second == 0) {
      ++comparison.accepted;
    } else {
      comparison.left.push_back(finding);
      comparison.left.back().problem += fmt::format(" The baseline allows {}.", known->second);
    }
  }
  return comparison;
}

}  // namespace weir::lint
