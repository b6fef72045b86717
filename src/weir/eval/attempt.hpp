// A model's attempt at one case, up to its first real call. Look-ups such as find_tools are answered on the
// way, and no server's tool is ever run.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "weir/eval/cases.hpp"
#include "weir/eval/listing.hpp"

namespace weir::eval {

/// A model that is still looking after this many turns has failed.
constexpr std::size_t max_lookup_turns = 3;

struct Lookup {
  Call call;
  std::string reply;
};

/// The listing and the case must outlive it.
class Attempt {
public:
  Attempt(const Listing& listing, const Case& of) : listing_(&listing), case_(&of) {}

  /// Takes the calls of one turn. Unless one ends the attempt, each adds a look-up.
  void take_turn(std::span<const Call> calls);

  const Case& of() const { return *case_; }
  bool is_over() const { return is_over_; }
  /// Once it is over: why the call was wrong, or nothing if it was right.
  const std::string& mistake() const { return mistake_; }
  std::span<const Lookup> lookups() const { return lookups_; }
  std::size_t turns() const { return turns_; }
  /// What the model read over all its turns, beside the listing in each.
  std::size_t conversation_tokens() const { return conversation_tokens_; }

private:
  void take(const Call& call);
  std::string judge(const catalog::Forward& forward) const;
  void end(std::string mistake);

  const Listing* listing_;
  const Case* case_;
  std::vector<Lookup> lookups_;
  std::size_t turns_ = 0;
  std::size_t conversation_tokens_ = 0;
  bool is_over_ = false;
  std::string mistake_;
};

/// One listing's attempts, in the order of the cases.
struct Trial {
  Trial(const Listing& shown, std::span<const Case> cases);

  const Listing* listing;
  std::vector<Attempt> attempts;
};

}  // namespace weir::eval
