// A message from a server, divided into what passes in place and what a page stands for.
#pragma once

#include <cstddef>
#include <vector>

#include "weir/json/value.hpp"
#include "weir/results/call.hpp"
#include "weir/results/page/frame.hpp"
#include "weir/results/source/blocks.hpp"

namespace weir::results {

class Message {
public:
  Message(const Layout& layout, json::Document document);

  const Layout& layout() const { return layout_; }
  bool is_error() const;
  /// Whether it can be sent as it is: both halves count, and binary blocks do not.
  bool fits(const Room& room) const;

  struct Division {
    /// The reply, less the page.
    Frame frame;
    /// What the page stands for: the string of the only text, or else the message less what passes in place
    /// or only repeats the text.
    json::Document original;
    /// Of an only text that is an embedded resource; else absent.
    json::Value uri;
  };
  Division divide(const Budget& budget) const;

private:
  class Divider;

  json::Value structured() const;

  const Layout& layout_;
  json::Document document_;
  std::vector<Block> blocks_;
};

}  // namespace weir::results
