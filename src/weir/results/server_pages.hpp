// A server's own pages: what follows one, and several as one result. The gateway makes the calls.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "weir/results/shaper.hpp"
#include "weir/results/source/source.hpp"

namespace weir::results {

/// A CallToolResult's text as a source, whatever its size.
Source source_of(const Call& call, const ServerPage& page);

/// All the arguments of the server's page after those that `source` holds.
std::optional<json::Document> arguments_after(const Source& source);

/// A CallToolResult from which `source_of` gives the same records.
json::Document result_of(const Source& source);

/// The records of `pages`, up to the first that holds no list like the others.
Source join_server_pages(const Call& call, std::span<const ServerPage> pages);

}  // namespace weir::results
