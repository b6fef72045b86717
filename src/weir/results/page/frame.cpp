#include "weir/results/page/frame.hpp"

#include "weir/json/escape.hpp"

namespace weir::results {

Frame Frame::of_tool_result(const Budget& budget, bool is_error) {
  Frame frame{.head = R"({"content":[{"type":"text","text":)",
              .tail = is_error ? R"(}],"isError":true})" : "}]}",
              .room = Room::of(budget, is_error)};
  frame.room.bytes -= frame.around("").size();
  return frame;
}

std::string Frame::around(std::string_view text) const {
  std::string reply = head;
  json::append_quoted(reply, text);
  return reply += tail;
}

}  // namespace weir::results
