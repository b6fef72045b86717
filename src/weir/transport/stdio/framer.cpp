#include "weir/transport/stdio/framer.hpp"

#include <memory>
#include <utility>

#include "weir/base/text.hpp"
#include "weir/transport/arriving.hpp"
#include "weir/transport/parse_message.hpp"

namespace weir::transport {
namespace {

Frame bad_line(std::string_view line, std::string cause) {
  return tl::unexpected(BadLine::of(line, std::move(cause)));
}

bool is_large_reply(std::string_view line) {
  constexpr std::string_view method = R"("method")";
  return line.size() > slow_message_bytes && !contains(line.substr(0, end_bytes), method) &&
         !contains(last_bytes(line), method);
}

Frame parse_line(const std::shared_ptr<const std::string>& text) {
  auto document = parse_message(text);
  return document ? Frame(*std::move(document)) : bad_line(*text, document.error().message);
}

}  // namespace

Framer::Framer(std::function<void(Frame)> deliver, std::size_t limit)
    : deliver_(std::move(deliver)), limit_(limit) {}

void Framer::postpone_large_replies(Postpone postpone) {
  postpone_ = std::move(postpone);
}

void Framer::feed(std::string_view bytes) {
  for (auto end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
    append(bytes.substr(0, end));
    bytes.remove_prefix(end + 1);
    finish();
  }
  append(bytes);
}

void Framer::finish() {
  std::string line = std::exchange(line_, {});
  if (std::exchange(skipped_, 0) > 0) {
    deliver_(bad_line(line, fmt::format("a message larger than the limit of {} MB", limit_ >> 20U)));
  } else if (!trim(line).empty()) {
    pass_on(std::move(line));
  }
}

void Framer::pass_on(std::string line) {
  auto text = std::make_shared<const std::string>(std::move(line));
  if (postpone_ && is_large_reply(*text)) {
    const std::size_t bytes = text->size();
    postpone_([text = std::move(text)] { return parse_line(text); }, bytes);
  } else {
    deliver_(parse_line(text));
  }
}

void Framer::append(std::string_view bytes) {
  if (skipped_ == 0 && line_.size() + bytes.size() <= limit_) {
    append_arriving(line_, bytes, limit_);
    return;
  }
  skipped_ += bytes.size();
  std::string ends = line_.substr(0, end_bytes);
  ends += bytes.substr(0, end_bytes - ends.size());
  ends += last_bytes(std::string(last_bytes(line_)).append(last_bytes(bytes)));
  line_.swap(ends);
}

}  // namespace weir::transport
