// simdjson's On-Demand parser checks the grammar and finds the tokens; this records where they lie.
// Its DOM would round long integers and refuse lone surrogates.
#include <algorithm>
#include <stdexcept>

#include <simdjson.h>

#include "weir/base/byte_mask.hpp"
#include "weir/base/text.hpp"
#include "weir/json/escape.hpp"
#include "weir/json/value.hpp"

namespace weir::json {
namespace {

namespace ondemand = simdjson::ondemand;
using simdjson::error_code;

static_assert(padding >= simdjson::SIMDJSON_PADDING);

class Recorder {
public:
  Recorder(Tape& tape, ondemand::document& document)
      : nodes_(tape.nodes), text_(*tape.text), document_(document) {}

  /// `Source` is the document or a value in it.
  template <class Source>
  error_code record(Source& source, std::uint32_t key, std::size_t depth) {
    std::string_view token;
    if constexpr (std::is_same_v<Source, ondemand::document>) {
      SIMDJSON_TRY(source.raw_json_token().get(token));
    } else {
      token = source.raw_json_token();
    }
    const std::size_t index = nodes_.size();
    const std::uint32_t begin = offset_of(token.data());
    position_ = begin;
    nodes_.push_back({.key = key, .begin = begin});
    if (text_[begin] == '{' || text_[begin] == '[') {
      if (depth == max_depth) {
        return simdjson::DEPTH_ERROR;
      }
      SIMDJSON_TRY(text_[begin] == '{' ? record_members(source, depth + 1)
                                       : record_elements(source, depth + 1));
      const char* next_token = text_.data() + text_.size();
      std::ignore = document_.current_location().get(next_token);
      token = {token.data(), next_token};
    } else if (!is_scalar(trim_end(token))) {
      return simdjson::TAPE_ERROR;
    }
    position_ = nodes_[index].end = begin + static_cast<std::uint32_t>(trim_end(token).size());
    nodes_[index].next = static_cast<std::uint32_t>(nodes_.size());
    return simdjson::SUCCESS;
  }

  /// How far the text is known to be good.
  std::size_t position() const { return position_; }

private:
  template <class Source>
  error_code record_members(Source& source, std::size_t depth) {
    ondemand::object object;
    SIMDJSON_TRY(source.get_object().get(object));
    for (auto entry : object) {
      SIMDJSON_TRY(entry.error());
      ondemand::field& field = entry.value_unsafe();
      SIMDJSON_TRY(record(field.value(), offset_of(field.key().raw()), depth));
    }
    return simdjson::SUCCESS;
  }

  template <class Source>
  error_code record_elements(Source& source, std::size_t depth) {
    ondemand::array array;
    SIMDJSON_TRY(source.get_array().get(array));
    for (auto entry : array) {
      SIMDJSON_TRY(entry.error());
      SIMDJSON_TRY(record(entry.value_unsafe(), 0, depth));
    }
    return simdjson::SUCCESS;
  }

  static std::string_view trim_end(std::string_view token) {
    while (!token.empty() && is_space(token.back())) {
      token.remove_suffix(1);
    }
    return token;
  }

  static bool is_scalar(std::string_view token) {
    if (token.starts_with('"')) {
      return token.size() > 1 && token.ends_with('"');
    }
    return token == "null" || token == "true" || token == "false" || is_number(token);
  }

  std::uint32_t offset_of(const char* at) const { return static_cast<std::uint32_t>(at - text_.data()); }

  std::vector<Tape::Node>& nodes_;
  const std::string& text_;
  ondemand::document& document_;
  std::size_t position_ = 0;
};

tl::unexpected<Error> fail_at(std::string_view text, std::size_t offset, std::string_view cause) {
  const std::string_view before = text.substr(0, offset);
  return fail("{} near line {}, column {}", cause, std::ranges::count(before, '\n') + 1,
              offset - before.rfind('\n'));
}

std::string describe(error_code error) {
  switch (error) {
    case simdjson::DEPTH_ERROR:
      return fmt::format("JSON nested deeper than the limit of {} levels", max_depth);
    case simdjson::EMPTY:
      return "no JSON value";
    case simdjson::UTF8_ERROR:
      return "JSON that is not UTF-8";
    case simdjson::UNCLOSED_STRING:
      return "invalid JSON: a string is never closed";
    case simdjson::UNESCAPED_CHARS:
      return "invalid JSON: a string holds a raw control character";
    case simdjson::INCOMPLETE_ARRAY_OR_OBJECT:
      return "invalid JSON: an array or object is never closed, or text follows it,";
    case simdjson::CAPACITY:
    case simdjson::MEMALLOC:
      return "not enough memory to parse this JSON";
    default:
      return "invalid JSON";
  }
}

constexpr std::size_t small_text = std::size_t{1} << 20U;

/// A large text gets an upper bound, since a tape that grows is held twice while it moves. What is never
/// written takes no memory.
std::size_t nodes_to_reserve(std::string_view text) {
  if (text.size() <= small_text) {
    return 16 + (text.size() / 32);
  }
  // The two brackets differ in one bit. Three comparisons would become a branch, and not vectorise.
  const auto starts_value = [](char c) { return c == ',' || (c | 0x20) == '{'; };
  return std::min<std::size_t>(1 + byte_mask::count_if(text, starts_value), text.size() / 4);
}

Result<> record(Tape& tape, ondemand::parser& parser) {
  const std::string& text = *tape.text;
  ondemand::document document;
  if (const auto error = parser.iterate(text.data(), text.size(), text.capacity()).get(document)) {
    return fail("{}", describe(error));
  }
  Recorder recorder(tape, document);
  if (const auto error = recorder.record(document, 0, 0)) {
    return fail_at(text, recorder.position(), describe(error));
  }
  if (!trim(std::string_view(text).substr(recorder.position())).empty()) {
    return fail_at(text, recorder.position(), "invalid JSON: text follows the value");
  }
  if (const auto bad = find_bad_escape(text); bad != std::string_view::npos) {
    return fail_at(text, bad, "invalid JSON: unknown escape");
  }
  return {};
}

}  // namespace

bool is_utf8(std::string_view text) {
  return simdjson::validate_utf8(text);
}

Result<Document> Document::parse(std::string text) {
  text.reserve(text.size() + padding);
  return parse(std::make_shared<const std::string>(std::move(text)));
}

Result<Document> Document::parse(std::shared_ptr<const std::string> text) {
  if (text->capacity() < text->size() + padding) {
    std::string padded;
    padded.reserve(text->size() + padding);
    padded += *text;
    return parse(std::move(padded));
  }
  auto tape = std::make_shared<Tape>();
  tape->text = std::move(text);
  tape->nodes.reserve(nodes_to_reserve(*tape->text));

  // A parser keeps its buffers, which is worth it only while they are small.
  thread_local ondemand::parser reused;
  ondemand::parser fresh;
  if (auto recorded = record(*tape, tape->text->size() <= small_text ? reused : fresh); !recorded) {
    return fail(recorded.error());
  }
  Document document;
  document.root_ = Value(tape.get(), 0);
  document.tape_ = std::move(tape);
  return document;
}

Document Document::of(std::string text) {
  auto document = parse(std::move(text));
  if (!document) {
    throw std::invalid_argument(document.error().message);
  }
  return *std::move(document);
}

}  // namespace weir::json
