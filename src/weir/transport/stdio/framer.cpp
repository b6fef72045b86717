#include "weir/transport/stdio/framer.hpp"

#include <memory>
#include <utility>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/transport/parse_message.hpp"

namespace weir::transport {
namespace {

constexpr std::size_t end_bytes = 256;
constexpr std::size_t short_bytes = std::size_t{32} << 10U;
/// Takes about a millisecond to parse.
constexpr std::size_t large_bytes = std::size_t{1} << 20U;

std::string_view tail(std::string_view text) {
  return text.substr(text.size() - std::min(text.size(), end_bytes));
}

/// The value of "id" in a run of scalar members.
std::string id_among(std::string_view members) {
  for (const std::string_view member : split(members, ',')) {
    const auto parsed = json::Document::parse(fmt::format("{{{}}}", member));
    if (parsed && ((*parsed)["id"].is_number() || (*parsed)["id"].is_string())) {
      return std::string((*parsed)["id"].raw());
    }
  }
  return {};
}

std::string salvage_id(std::string_view line) {
  std::string_view first = line.substr(0, end_bytes);
  std::string_view last = tail(line);
  if (!contains(first, "\"jsonrpc\"") && !contains(last, "\"jsonrpc\"")) {
    return {};
  }
  first.remove_prefix(first.find('{') + 1);
  if (std::string id = id_among(first.substr(0, first.find_first_of("{[}")));
      !id.empty() || !last.ends_with('}')) {
    return id;
  }
  last.remove_suffix(1);
  return id_among(last.substr(last.find_last_of("{]}") + 1));
}

Frame bad_line(std::string_view line, std::string cause) {
  line = trim(line);
  return tl::unexpected(
      BadLine{std::move(cause), std::string(utf8::prefix(line, end_bytes)), salvage_id(line)});
}

/// Each move of a long line holds up other calls, while room that is never written costs nothing. Lines of
/// everyday length all get the same, so that each can reuse the last one's pages.
std::size_t room_for(std::size_t size) {
  return size < short_bytes ? size : size <= large_bytes ? large_bytes : size * 8;
}

bool is_large_reply(std::string_view line) {
  constexpr std::string_view method = R"("method")";
  return line.size() > large_bytes && !contains(line.substr(0, end_bytes), method) &&
         !contains(tail(line), method);
}

Frame parse_line(const std::shared_ptr<const std::string>& text) {
  auto document = parse_message(text);
  return document ? Frame(*std::move(document)) : bad_line(*text, document.error().message);
}

}  // namespace

Framer::Framer(std::function<void(Frame)> deliver, std::size_t limit)
    : deliver_(std::move(deliver)), limit_(limit) {}

void Framer::postpone_large_replies(std::function<void(std::function<Frame()>)> postpone) {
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
    postpone_([text = std::move(text)] { return parse_line(text); });
  } else {
    deliver_(parse_line(text));
  }
}

void Framer::append(std::string_view bytes) {
  if (skipped_ == 0 && line_.size() + bytes.size() <= limit_) {
    const std::size_t size = line_.size() + bytes.size();
    if (!bytes.empty() && size + json::padding > line_.capacity()) {
      line_.reserve(std::min(room_for(size), limit_) + json::padding);
    }
    line_ += bytes;
    return;
  }
  skipped_ += bytes.size();
  std::string ends = line_.substr(0, end_bytes);
  ends += bytes.substr(0, end_bytes - ends.size());
  ends += tail(std::string(tail(line_)).append(tail(bytes)));
  line_.swap(ends);
}

}  // namespace weir::transport
