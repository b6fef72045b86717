// Hands replies to the shaper: off the loop, and only when they may need it.
#pragma once

#include <optional>
#include <string>

#include "weir/gateway/context.hpp"

namespace weir::gateway {

using ShapeMethod = std::optional<std::string> (results::Shaper::*)(const results::Call&,
                                                                    const json::Document&);

/// Bounds a result with `shape`, or an error. A result that only asks for input, or names a task, passes.
async::Task<protocol::Reply> shape_reply(const Context& context, results::Call call, protocol::Reply reply,
                                         ShapeMethod shape = &results::Shaper::shape);

inline protocol::Reply as_result(std::string text) {
  return {json::Document::of(std::move(text))};
}

}  // namespace weir::gateway
