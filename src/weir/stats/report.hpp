// A history summed up, for a terminal and as JSON.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "weir/json/build.hpp"
#include "weir/stats/ledger.hpp"
#include "weir/stats/suggest.hpp"

namespace weir::stats {

enum class Grouping { server, tool, day };

/// One whole table, or else an overview of all three. Servers' text is made safe for a terminal.
std::string to_text(const History& history, std::optional<Grouping> only);

/// The members `total`, `servers`, `tools`, `days`, `suggestions` and `toml`, after those of `head`.
std::string to_json(json::Object head, const History& history, std::span<const Suggestion> suggestions);

}  // namespace weir::stats
