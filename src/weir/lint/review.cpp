#include "weir/lint/review.hpp"

#include <algorithm>

#include "weir/base/text.hpp"

namespace weir::lint {
namespace {

catalog::Options only_filters(const catalog::Options& options) {
  return {.single_server = true,
          .filter = options.filter,
          .server_filters = options.server_filters,
          .toolset = options.toolset};
}

}  // namespace

Review::Review(const Subject& subject, const Settings& settings)
    : subject_(subject), settings_(settings), inventory_({subject.source}, only_filters(subject.options)) {}

const Choice& Review::choice(const Rule& rule) const {
  static const Choice none;
  const auto found = settings_.find(rule.id);
  return found != settings_.end() ? found->second : none;
}

std::size_t Review::limit(const Rule& rule) const {
  return choice(rule).limit.value_or(rule.limit.value_or(0));
}

bool Review::applies(const Rule& rule, const std::string& tool) const {
  const std::string& server = subject_.source.server;
  const Choice& chosen = choice(rule);
  const bool is_ignored =
      tool.empty() ? matches_any_glob(chosen.ignore, server)
                   : catalog::matches(chosen.ignore, {.server = server, .original_name = tool, .name = tool});
  return chosen.level != Level::off && !is_ignored;
}

void Review::report(const Rule& rule, const std::string& tool, Fault fault) {
  if (applies(rule, tool)) {
    findings_.try_emplace({tool, rule.id, fault.detail},
                          Finding{.rule = std::string(rule.id),
                                  .level = choice(rule).level.value_or(rule.level),
                                  .server = subject_.source.server,
                                  .tool = tool,
                                  .detail = fault.detail,
                                  .size = fault.size,
                                  .problem = std::move(fault.problem),
                                  .fix = std::move(fault.fix)});
  }
}

std::vector<Finding> Review::findings() const {
  std::map<std::string, std::size_t> positions;
  for (const catalog::Tool& tool : inventory_.tools()) {
    positions.emplace(tool.original_name, positions.size() + 1);
  }
  std::vector<Finding> all;
  all.reserve(findings_.size());
  for (const auto& [key, finding] : findings_) {
    all.push_back(finding);
  }
  std::ranges::sort(
      all, {}, [&](const Finding& it) { return std::tie(positions[it.tool], it.tool, it.rule, it.detail); });
  return all;
}

std::vector<Finding> check(const Subject& subject, const Settings& settings) {
  Review review(subject, settings);
  check_sizes(review);
  check_acceptance(review);
  check_lists(review);
  check_siblings(review);
  check_samples(review);
  return review.findings();
}

}  // namespace weir::lint
