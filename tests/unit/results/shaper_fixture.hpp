// Drives a Shaper as a host would, and checks every reply against the budget with its own arithmetic.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "weir/base/text.hpp"
#include "weir/json/build.hpp"
#include "weir/results/shaper.hpp"
#include "weir/store/memory_store.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::results {

inline json::Object text_block(std::string_view text) {
  return json::Object().add("type", "text").add("text", text);
}

inline json::Object result_of_blocks(std::initializer_list<json::Item> blocks) {
  json::Array content;
  for (const json::Item& block : blocks) {
    content.add(block);
  }
  return json::Object().add("content", content);
}

inline json::Object text_result(std::string_view text) {
  return result_of_blocks({text_block(text)});
}

/// `format` once for each number from 1, which `{0}` stands for.
inline std::string numbered(std::size_t count, std::string_view format, std::string_view separator = "") {
  std::string text;
  for (std::size_t i = 1; i <= count; ++i) {
    text += (i > 1 ? std::string(separator) : "") + fmt::format(fmt::runtime(format), i);
  }
  return text;
}

/// Records with a long `body` that a table clips or omits.
inline std::string tickets(std::size_t count) {
  return '[' +
         numbered(
             count,
             R"({{"id":{0},"title":"Ticket {0} says that the kiln on the third floor cools far too quickly whenever the door of the yard is left open at night","state":"open","user":{{"login":"user{0}","avatar_url":"https://example.test/{0}.png"}},"body":"Step {0} of firing: )" +
                 numbered(40, "word{0}", " ") + R"( glaze-{0}-end"}})",
             ",") +
         ']';
}

inline std::string source_code(std::size_t lines) {
  return numbered(lines, "  if (!ok{0})\r\n\treturn  -{0};\n");
}

struct Reply {
  json::Document result;
  /// Of all its text blocks.
  std::string text;
  /// Absent when there is none.
  json::Document envelope;
  std::string body;

  static Reply of(json::Document result, const std::string& text) {
    Reply reply{.result = std::move(result), .text = text, .body = text};
    const std::size_t end = text.find('\n');
    if (const auto line = json::Document::parse(text.substr(0, end)); line && (*line)["truncated"]) {
      reply.envelope = *line;
      reply.body = end == std::string::npos ? "" : text.substr(end + 1);
    }
    return reply;
  }

  json::Value operator[](std::string_view key) const { return envelope[key]; }
  bool is_error() const { return result["isError"].is_true(); }
  std::string id() const { return envelope["result"].string(); }
  std::string line(std::size_t index) const { return std::string(lines().at(index)); }
  std::vector<std::string_view> lines() const { return split(body, '\n'); }
};

/// Fails to write, as a full disk does.
class FullStore : public store::MemoryStore {
public:
  Result<> put(const store::Key& key, const store::Label& label, std::string_view bytes) override {
    return is_full ? fail("disk full") : MemoryStore::put(key, label, bytes);
  }
  Result<> put_note(const store::Key& key, const std::string& name, std::string_view value) override {
    return is_full ? fail("disk full") : MemoryStore::put_note(key, name, value);
  }

  bool is_full = false;
};

class ShaperTest : public testing::Test {
public:
  void restart() { shaper = std::make_unique<Shaper>(store); }

  void expect_within_budget(const Reply& reply, std::size_t bytes, bool is_error) const {
    EXPECT_LE(bytes, is_error ? std::min(call.budget.bytes, call.budget.error_bytes) : call.budget.bytes)
        << reply.text;
    EXPECT_LE(tokens::count(reply.text), call.budget.tokens) << reply.text;
    EXPECT_LT(static_cast<std::size_t>(std::ranges::count(reply.text, '\n')), call.budget.lines);
  }

  Reply checked(const std::string& serialised) const {
    const auto result = json::Document::of(serialised);
    std::vector<std::string> shown;
    std::size_t bytes = serialised.size();
    for (const json::Value block : result["content"]) {
      if (block["type"].is("text")) {
        shown.push_back(block["text"].string());
      } else if (block["data"]) {
        bytes -= block.raw().size();
      }
    }
    Reply reply = Reply::of(result, join(shown, "\n"));
    expect_within_budget(reply, bytes, reply.is_error());
    return reply;
  }

  bool is_untouched(const json::Object& result) const { return !shaper->shape(call, result.document()); }
  Reply shape(const json::Object& result) const {
    return checked(shaper->shape(call, result.document()).value_or(result.text()));
  }
  Reply shape_text(std::string_view text) const { return shape(text_result(text)); }

  Call with_arguments(const json::Object& arguments) const {
    return {.caller = call.caller, .arguments = arguments.document(), .budget = call.budget};
  }

  Reply read(const json::Object& arguments) const { return checked(shaper->read(with_arguments(arguments))); }
  /// `options` is a JSON object.
  Reply read(const Reply& of, const std::string& options) const {
    return read(json::Object(json::Document::of(options).root()).add("result", of.id()));
  }
  Reply next(const Reply& page) const { return read(json::Object().add("cursor", page["cursor"])); }

  std::vector<Reply> follow(Reply first) const {
    std::vector<Reply> pages = {std::move(first)};
    while (pages.back()["cursor"]) {
      pages.push_back(next(pages.back()));
      if (pages.back().body.empty() || pages.back().is_error()) {
        ADD_FAILURE() << "a page does not advance: " << pages.back().text;
        break;
      }
    }
    return pages;
  }

  std::string joined(Reply first) const {
    std::string text;
    for (const Reply& page : follow(std::move(first))) {
      text += page.body;
    }
    return text;
  }

  std::string original(const Reply& page) const { return joined(read(page, R"({"full":true})")); }

  FullStore store;
  std::unique_ptr<Shaper> shaper = std::make_unique<Shaper>(store);
  Call call = {.caller = "ada", .tool = "list_tickets"};
};

}  // namespace weir::results

#define EXPECT_HAS(text, part) \
  EXPECT_TRUE(::weir::contains(text, part)) << "no " << (part) << " in:\n" << (text)
#define EXPECT_LACKS(text, part) EXPECT_FALSE(::weir::contains(text, part)) << (part) << " in:\n" << (text)
