#include "weir/results/source/message.hpp"

#include <algorithm>

#include "weir/json/build.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/source/mirror.hpp"

namespace weir::results {
namespace {

/// An envelope and a little of the body.
constexpr Room least_page = {.tokens = 180, .bytes = 850, .line_breaks = 4};

/// What a block shows the model. Hosts put a line break between blocks.
std::string shown_text(const Block& block) {
  return block.kind == Block::Kind::text ? block.text.string() : block.whole.compact();
}

/// Takes the room for a block that stays beside the page, if there is enough.
bool take_room(Room& room, const Block& block) {
  if (block.whole.raw().size() >= room.bytes) {
    return false;
  }
  const std::string text = shown_text(block) + '\n';
  if (!room.holds(text)) {
    return false;
  }
  const std::size_t bytes = room.bytes - block.whole.raw().size() - 1;
  room = room.after(text);
  room.bytes = bytes;
  return true;
}

}  // namespace

/// What passes beside the page may take half the budget. The rest is stored, and named in the page.
class Message::Divider {
public:
  Divider(const Message& message, const Budget& budget)
      : message_(message), layout_(message.layout_), whole_(Room::of(budget, message.is_error())) {
    spare_ = whole_.less(least_page).share(1, 2);
    beside_ = spare_;
  }

  Division divide() {
    const auto passes = choose_blocks();
    Division division;
    Frame& frame = division.frame;
    const bool is_list = layout_.kind != Layout::Kind::error;
    frame.head = fmt::format("{{\"{}\":{}", layout_.blocks, is_list ? "[" : "");
    std::size_t binary_bytes = 0;
    for (std::size_t i = 0; i < passes.size(); ++i) {
      const Block& block = message_.blocks_[i];
      if (!passes[i]) {
        paged_.push_back(&block);
        continue;
      }
      const std::string text = json::Item(block.whole).text();
      binary_bytes += block.kind == Block::Kind::binary ? text.size() : 0;
      if (paged_.empty()) {
        frame.head += text + ',';
      } else {
        frame.tail += ',' + text;
      }
    }
    frame.head += block_opening();
    frame.tail = block_closing() + frame.tail + (is_list ? "]" : "");
    frame.tail += passing_members() + '}';
    frame.room = whole_.less(beside_.less(spare_));
    frame.room.bytes = whole_.bytes - (frame.head.size() + frame.tail.size() + 2 - binary_bytes);
    division.original = original();
    if (division.original.root().is_string() && layout_.kind == Layout::Kind::tool_result) {
      division.uri = paged_.front()->label;
    }
    return division;
  }

private:
  /// Blocks of one kind pass all together or not at all, so that no list is split.
  std::vector<bool> choose_blocks() {
    const std::vector<Block>& blocks = message_.blocks_;
    const auto longest =
        std::ranges::max_element(blocks, {}, [](const Block& block) { return block.text.raw().size(); });
    const auto is_lesser_text = [&](const Block& block) {
      return block.kind == Block::Kind::text && &block != &*longest;
    };
    const auto is_other = [](const Block& block) { return block.kind == Block::Kind::other; };
    const bool is_listed =
        message_.document_[layout_.blocks].is_array() && layout_.kind != Layout::Kind::error;
    const bool others_pass = is_listed && take_room_for_all(is_other);
    // A tool's page is one block, but messages have roles, and contents have their own URIs.
    const bool texts_pass =
        is_listed && layout_.kind != Layout::Kind::tool_result && take_room_for_all(is_lesser_text);
    std::vector<bool> passes;
    passes.reserve(blocks.size());
    for (const Block& block : blocks) {
      passes.push_back((is_listed && block.kind == Block::Kind::binary) || (others_pass && is_other(block)) ||
                       (texts_pass && is_lesser_text(block)));
    }
    return passes;
  }

  template <class Chosen>
  bool take_room_for_all(Chosen is_chosen) {
    Room left = spare_;
    const bool fit = std::ranges::all_of(
        message_.blocks_, [&](const Block& block) { return !is_chosen(block) || take_room(left, block); });
    spare_ = fit ? left : spare_;
    return fit;
  }

  std::string block_opening() {
    const json::Value label = paged_.empty() ? json::Value() : paged_.front()->label;
    switch (layout_.kind) {
      case Layout::Kind::tool_result:
        return R"({"type":"text",)" + block_metadata() + R"("text":)";
      case Layout::Kind::prompt:
        return fmt::format(R"({{"role":"{}","content":{{"type":"text","text":)",
                           label.is("assistant") ? "assistant" : "user");
      case Layout::Kind::resource:
        return fmt::format(
            R"({{"uri":{},"mimeType":"text/plain","text":)",
            label.is_string() && take_bytes(label.raw().size()) ? label.raw() : R"("weir:page")");
      case Layout::Kind::error:
        break;
    }
    return {};
  }

  /// What an only text says about itself stays on its page. Each member has a comma after it.
  std::string block_metadata() {
    std::string members;
    for (const std::string_view key : {"annotations", "_meta"}) {
      const json::Value value = paged_.size() == 1 ? paged_.front()->whole[key] : json::Value();
      if (value && take_bytes(key.size() + value.raw().size() + 4)) {
        members += fmt::format("\"{}\":{},", key, json::Item(value).text());
      } else if (value) {
        has_paged_members_ = true;
      }
    }
    return members;
  }

  std::string block_closing() const {
    return layout_.kind == Layout::Kind::error ? "" : layout_.kind == Layout::Kind::prompt ? "}}" : "}";
  }

  bool take_bytes(std::size_t bytes) {
    const bool fit = bytes <= spare_.bytes;
    spare_.bytes -= fit ? bytes : 0;
    return fit;
  }

  /// Each with a comma before it.
  std::string passing_members() {
    std::string members;
    std::vector<std::string> required;
    for (const json::Value member : message_.document_.root()) {
      const std::string key = member.key();
      const bool is_structured = !layout_.structured.empty() && key == layout_.structured;
      if (key == layout_.blocks || (is_structured && layout_.kind == Layout::Kind::tool_result)) {
        continue;
      }
      const bool must_pass = is_status(member) && std::ranges::count(required, key) == 0;
      if (must_pass) {
        required.push_back(key);
      }
      if (must_pass ||
          (take_bytes(json::quoted_size(key) + 2) &&
           (is_structured ? take_room(spare_, {.whole = member}) : take_bytes(member.raw().size())))) {
        members += fmt::format(",{}:{}", json::quote(key), json::Item(member).text());
      } else {
        has_paged_members_ = true;
      }
    }
    return members;
  }

  json::Document original() const {
    std::vector<json::Value> texts;
    for (const Block* block : paged_) {
      if (block->kind == Block::Kind::text) {
        texts.push_back(block->text);
      }
    }
    const json::Value structured =
        layout_.kind == Layout::Kind::tool_result ? message_.structured() : json::Value();
    const bool is_mirrored = structured && mirrors(structured, texts);
    const json::Document& document = message_.document_;
    if (paged_.size() == 1 && texts.size() == 1 && !has_paged_members_ && (!structured || is_mirrored)) {
      return document.part(texts.front());
    }
    if (paged_.size() == message_.blocks_.size() && !is_mirrored) {
      return document;
    }
    json::Array blocks;
    for (const Block* block : paged_) {
      blocks.add(block->whole);
    }
    json::Object rest;
    for (const json::Value member : document.root()) {
      if (const std::string key = member.key();
          key != layout_.blocks && !(is_mirrored && key == layout_.structured)) {
        rest.add(key, member);
      }
    }
    return rest.add(layout_.blocks, blocks).document();
  }

  const Message& message_;
  const Layout& layout_;
  Room whole_;
  /// For what passes beside the page: at first, and now.
  Room beside_;
  Room spare_;
  std::vector<const Block*> paged_;
  bool has_paged_members_ = false;
};

Message::Message(const Layout& layout, json::Document document)
    : layout_(layout), document_(std::move(document)), blocks_(blocks_of(layout, document_.root())) {}

bool Message::is_error() const {
  return layout_.kind == Layout::Kind::error || document_["isError"].is_true();
}

bool Message::fits(const Room& room) const {
  std::size_t binary_bytes = 0;
  std::size_t shown_bytes = structured().raw().size();
  for (const Block& block : blocks_) {
    (block.kind == Block::Kind::binary ? binary_bytes : shown_bytes) += block.whole.raw().size();
  }
  // No token is longer, so a huge result is never decoded here.
  constexpr std::size_t longest_escaped_token = std::size_t{128} * 6;
  if (document_.root().raw().size() - binary_bytes > room.bytes ||
      shown_bytes / longest_escaped_token > room.tokens) {
    return false;
  }
  std::string shown;
  for (const Block& block : blocks_) {
    if (block.kind != Block::Kind::binary) {
      shown += shown_text(block) + '\n';
    }
  }
  if (structured()) {
    shown += structured().compact();
  } else if (!shown.empty()) {
    shown.pop_back();
  }
  return Room{.tokens = room.tokens, .line_breaks = room.line_breaks}.holds(shown);
}

Message::Division Message::divide(const Budget& budget) const {
  return Divider(*this, budget).divide();
}

json::Value Message::structured() const {
  const json::Value value = layout_.structured.empty() ? json::Value() : document_[layout_.structured];
  return value.is_null() ? json::Value() : value;
}

}  // namespace weir::results
