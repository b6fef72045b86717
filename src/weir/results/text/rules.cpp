#include "weir/results/text/rules.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include <re2/set.h>

namespace weir::results::text {

struct PatternSet::Compiled {
  RE2::Set set{RE2::Options(RE2::Quiet), RE2::UNANCHORED};
};

PatternSet::PatternSet(const std::vector<std::string_view>& patterns) {
  auto compiled = std::make_shared<Compiled>();
  for (const std::string_view pattern : patterns) {
    if (std::string error; compiled->set.Add(pattern, &error) < 0) {
      throw std::logic_error(error);
    }
  }
  if (!compiled->set.Compile()) {
    throw std::logic_error("the patterns are too large to compile");
  }
  compiled_ = std::move(compiled);
}

std::optional<std::size_t> PatternSet::first_match(std::string_view line) const {
  std::vector<int> matches;
  if (!compiled_->set.Match(line, &matches)) {
    return std::nullopt;
  }
  return std::ranges::min(matches);
}

}  // namespace weir::results::text
