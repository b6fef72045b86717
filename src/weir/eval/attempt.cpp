#include "weir/eval/attempt.hpp"

#include <utility>

#include "weir/base/text.hpp"
#include "weir/catalog/schema/check.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::eval {

void Attempt::take_turn(std::span<const Call> calls) {
  ++turns_;
  conversation_tokens_ += tokens::count(case_->request);
  for (const auto& [call, reply] : lookups_) {
    conversation_tokens_ += tokens::count(call.name + call.arguments.root().compact()) + tokens::count(reply);
  }
  if (calls.empty()) {
    end(case_->tools.empty() ? "" : "called nothing");
  }
  for (const Call& call : calls) {
    if (!is_over_) {
      take(call);
    }
  }
  if (!is_over_ && turns_ > max_lookup_turns) {
    end(fmt::format("was still looking for a tool after {} turns", max_lookup_turns));
  }
}

void Attempt::take(const Call& call) {
  if (!call.arguments.root().is_object()) {
    end(fmt::format("called {} with arguments that are not a JSON object", call.name));
    return;
  }
  catalog::Route route = listing_->route(call);
  if (const auto* forward = std::get_if<catalog::Forward>(&route)) {
    end(judge(*forward));
  } else if (auto* lines = std::get_if<catalog::Lines>(&route)) {
    lookups_.push_back({call, std::move(lines->text)});
  } else if (const auto* refusal = std::get_if<catalog::Refusal>(&route)) {
    end(fmt::format("called {}, which refused: {}", call.name, split(refusal->text, '\n').front()));
  } else {
    end(fmt::format("called {}, which is none of the listed tools of a server", call.name));
  }
}

std::string Attempt::judge(const catalog::Forward& forward) const {
  const std::string& name = forward.tool->name;
  if (!accepts(*case_, *forward.tool)) {
    return fmt::format("called {} instead of {}", name,
                       case_->tools.empty() ? "nothing" : join(case_->tools, " or "));
  }
  const json::Value arguments = forward.arguments.root();
  const auto faults = catalog::find_faults(forward.tool->definition["inputSchema"], arguments);
  const auto flaw = faults.empty() ? find_difference(case_->arguments.root(), arguments) : faults.front();
  return flaw ? fmt::format("called {}, but {}", name, *flaw) : "";
}

void Attempt::end(std::string mistake) {
  is_over_ = true;
  mistake_ = std::move(mistake);
}

Trial::Trial(const Listing& shown, std::span<const Case> cases) : listing(&shown) {
  for (const Case& each : cases) {
    attempts.emplace_back(shown, each);
  }
}

}  // namespace weir::eval
