// Where each host itself starts to lose things, in its own units. A profile's caps are stricter: they are
// what weir keeps to, with a margin, and would report results that arrive whole.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "weir/audit/weigh.hpp"
#include "weir/hosts/profile.hpp"
#include "weir/results/call.hpp"

namespace weir::audit {

struct HostLimits {
  /// What its caps on a result apply to.
  enum class Shows { content, structured_if_any, each_part, both, whole_json };

  /// A profile that the user added or changed is taken at its word. Nothing is known of any other.
  static HostLimits of(const hosts::Profile& profile);

  std::string_view host;
  Shows shows = Shows::content;
  /// Characters are UTF-16 code units.
  std::size_t characters = results::unlimited;
  std::size_t bytes = results::unlimited;
  std::size_t lines = results::unlimited;
  /// In place of those three, if set.
  std::size_t error_characters = 0;
  /// What it does to a result past them: it "cuts" it, or "spills" it into a file.
  std::string_view treatment = "cuts";

  std::size_t tools = results::unlimited;
  std::size_t description_characters = results::unlimited;
  std::size_t instruction_characters = results::unlimited;
  std::size_t schema_bytes = results::unlimited;
};

bool overflows(const HostLimits& limits, const ResultText& result);

/// What the host would refuse or cut of these tools and instructions, in words.
std::vector<std::string> catalog_overflows(const HostLimits& limits, std::span<const json::Value> tools,
                                           std::span<const std::string> instructions);

/// The host's cap on a result, in words.
std::string result_cap(const HostLimits& limits);

}  // namespace weir::audit
