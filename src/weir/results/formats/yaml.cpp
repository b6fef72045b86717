// Nearly any text is valid YAML, so parsing proves little: the nodes must also look like data.
#include <algorithm>
#include <memory>

#include <libfyaml.h>

#include "weir/base/text.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/formats/cell.hpp"
#include "weir/results/formats/readers.hpp"
#include "weir/results/formats/remarks.hpp"
#include "weir/results/formats/yaml_writer.hpp"

namespace weir::results::formats {
namespace {

constexpr std::size_t sample_bytes = std::size_t{64} << 10U;
constexpr std::size_t npos = std::string_view::npos;

/// A few words at most, and nothing of a sentence or a program.
bool is_name(std::string_view key) {
  return std::ranges::count(key, ' ') <= 2 && key.find_first_of("\"(=,`*") == npos && !contains(key, " [");
}

/// Whether the first line with content is `key:` or `- key:`.
bool opens_like_data(std::string_view text) {
  for (text = text.substr(0, sample_bytes); !text.empty();) {
    std::string_view line = trim(take_line(text));
    if (line.empty() || line == "-" || line.starts_with('#') || line.starts_with("---") ||
        line.starts_with('%')) {
      continue;
    }
    const bool is_item = line.starts_with("- ");
    line = trim(line.substr(is_item ? 2 : 0));
    if (is_item && line.find_first_of("{&!") == 0) {
      return true;
    }
    const std::size_t colon = std::min(line.find(": "), line.ends_with(':') ? line.size() - 1 : npos);
    const std::string_view key = trim(line.substr(0, colon));
    return colon != npos &&
           (key.find_first_of("\"'") == 0 || (is_name(key) && (is_item || !contains(key, " "))));
  }
  return false;
}

/// To learn whether `[…]` is a key, libfyaml holds all its tokens, at hundreds of bytes each.
bool has_vast_flow(std::string_view text) {
  constexpr std::size_t max_marks = 200'000;
  std::size_t marks = 0;
  std::ptrdiff_t depth = 0;
  while (!text.empty() && marks <= max_marks) {
    const std::string_view line = trim(take_line(text));
    // Brackets in strings upset the depth, but only until the next item of a block.
    if (depth <= 0 || line.starts_with("- ")) {
      marks = depth = 0;
    }
    for (const char c : line) {
      const bool opens = c == '[' || c == '{';
      depth += int{opens} - int{c == ']' || c == '}'};
      marks += opens || c == ',' ? 1 : 0;
    }
  }
  return marks > max_marks;
}

/// Version 0.7 leaks memory on a run of escaped quotes, which no real data has, and never leaves a directive
/// that is not UTF-8, as with a lone surrogate.
bool upsets_libfyaml(std::string_view text) {
  return contains(text, std::string(8, '\'')) || !json::is_utf8(text);
}

/// Tallies of what tells data from notes, outlines and logs that happen to parse.
struct Evidence {
  std::size_t keys = 0;
  std::size_t odd_keys = 0;
  std::size_t capitalised_keys = 0;
  /// Mappings of several keys.
  std::size_t records = 0;
  /// The items of a top-level sequence, and how many of them are records.
  std::size_t items = 0;
  std::size_t record_items = 0;
  /// Of unquoted scalars that run over several lines.
  std::size_t folded_bytes = 0;

  bool looks_like_data(std::size_t bytes) const {
    return odd_keys * 5 <= keys && record_items * 2 >= items && folded_bytes * 2 <= bytes &&
           (records > 1 || (keys > 1 && odd_keys + capitalised_keys == 0) || record_items > 0);
  }
};

std::string_view text_of(fy_token* token) {
  std::size_t size = 0;
  const char* text = token != nullptr ? fy_token_get_text(token, &size) : nullptr;
  return text != nullptr ? std::string_view(text, size) : std::string_view();
}

/// Only what JSON would also read so has a type: `no`, `007` and `0x1F` stay text.
std::string scalar_json(std::string_view text, bool is_plain) {
  if (is_plain && (text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL")) {
    return "null";
  }
  if (const std::string_view boolean = read_boolean(text); is_plain && !boolean.empty()) {
    return std::string(boolean);
  }
  return is_plain && is_plain_number(text) ? std::string(text) : json::quote(text);
}

class Reader {
public:
  explicit Reader(std::string_view text) : text_(text), writer_(text.size()) {}

  std::optional<Data> read() && {
    fy_diag_cfg silent{};
    fy_diag_cfg_default(&silent);
    silent.fp = nullptr;
    silent.output_fn = [](fy_diag*, void*, const char*, std::size_t) {};
    const std::unique_ptr<fy_diag, decltype(&fy_diag_destroy)> diagnostics(fy_diag_create(&silent),
                                                                           fy_diag_destroy);
    const fy_parse_cfg options{.flags = FYPCF_QUIET, .diag = diagnostics.get()};
    const std::unique_ptr<fy_parser, decltype(&fy_parser_destroy)> parser(fy_parser_create(&options),
                                                                          fy_parser_destroy);
    if (!parser || fy_parser_set_string(parser.get(), text_.data(), text_.size()) != 0) {
      return std::nullopt;
    }
    const auto release = [&](fy_event* event) { fy_parser_event_free(parser.get(), event); };
    while (const std::unique_ptr<fy_event, decltype(release)> event{fy_parser_parse(parser.get()), release}) {
      if (event->type == FYET_STREAM_END) {
        return finish(*event);
      }
      if (!take(*event) || !passes_first_look()) {
        break;
      }
    }
    return std::nullopt;
  }

private:
  static YamlWriter::Properties properties_of(fy_event& event) {
    const std::string_view tag = text_of(fy_event_get_tag_token(&event));
    return {.anchor = std::string(text_of(fy_event_get_anchor_token(&event))),
            .tag = std::string(tag.size() > 1 && tag.starts_with('!') ? tag : "")};
  }

  bool take(fy_event& event) {
    const bool is_node =
        event.type == FYET_SCALAR || event.type == FYET_MAPPING_START || event.type == FYET_SEQUENCE_START;
    evidence_.items += is_node && in_top_sequence() ? 1 : 0;
    switch (event.type) {
      case FYET_SCALAR:
        return take_scalar(event);
      case FYET_ALIAS:
        return writer_.alias(std::string(text_of(event.alias.anchor)));
      case FYET_MAPPING_START:
      case FYET_SEQUENCE_START:
        return writer_.open(event.type == FYET_MAPPING_START, properties_of(event));
      case FYET_MAPPING_END:
      case FYET_SEQUENCE_END:
        return take_end(event.type == FYET_MAPPING_END && writer_.size() > 1);
      default:
        return true;
    }
  }

  bool take_end(bool is_record) {
    const bool closed = writer_.close();
    evidence_.records += is_record ? 1 : 0;
    evidence_.record_items += is_record && in_top_sequence() ? 1 : 0;
    return closed;
  }

  bool take_scalar(fy_event& event) {
    fy_token* token = event.scalar.value;
    const std::string_view text = text_of(token);
    const std::string_view tag = text_of(event.scalar.tag);
    const bool is_plain = (token == nullptr || fy_token_scalar_style(token) == FYSS_PLAIN) && tag != "!" &&
                          !tag.ends_with(":str");
    if (token != nullptr) {
      const fy_mark& start = *fy_token_start_mark(token);
      const fy_mark& end = *fy_token_end_mark(token);
      evidence_.folded_bytes += is_plain && start.line != end.line ? text.size() : 0;
      advance(start.input_pos, end.input_pos);
    }
    if (writer_.expects_key()) {
      ++evidence_.keys;
      evidence_.odd_keys += is_plain && !is_name(text) ? 1 : 0;
      evidence_.capitalised_keys += !text.empty() && is_upper(text.front()) ? 1 : 0;
      writer_.key(text, is_plain);
      return true;
    }
    // A document that is a scalar is prose, such as the body below front matter. An empty one is nothing.
    return writer_.depth() == 0 ? text.empty()
                                : writer_.scalar(scalar_json(text, is_plain), properties_of(event));
  }

  /// Between scalars, `#` can only start a comment.
  void advance(std::size_t start, std::size_t end) {
    has_comments_ =
        has_comments_ || (start > position_ && contains(text_.substr(position_, start - position_), "#"));
    position_ = std::clamp(end, position_, text_.size());
  }

  bool in_top_sequence() const { return writer_.depth() == 1 && writer_.in_sequence(); }

  /// Judges once, early, so that a long log is not parsed to its end.
  bool passes_first_look() {
    if (looked_ || position_ < sample_bytes) {
      return true;
    }
    looked_ = true;
    Evidence so_far = evidence_;
    so_far.items -= std::min<std::size_t>(so_far.items, 1);
    return !writer_.repeats_a_key() && so_far.looks_like_data(position_);
  }

  std::optional<Data> finish(fy_event& stream_end) {
    // libfyaml takes a byte that it cannot read for the end of the text.
    const fy_mark* end = fy_event_end_mark(&stream_end);
    if (end == nullptr || end->input_pos < text_.size() || !evidence_.looks_like_data(text_.size())) {
      return std::nullopt;
    }
    advance(text_.size(), text_.size());
    auto data = parse_data(std::move(writer_).finish(), Format::yaml);
    if (data && has_comments_) {
      data->notes.emplace_back("YAML comments are only in full.");
    }
    return data;
  }

  std::string_view text_;
  YamlWriter writer_;
  Evidence evidence_;
  std::size_t position_ = 0;
  bool looked_ = false;
  bool has_comments_ = false;
};

}  // namespace

std::optional<Data> read_yaml(std::string_view text) {
  return opens_like_data(text) && !has_vast_flow(text) && !upsets_libfyaml(text) ? Reader(text).read()
                                                                                 : std::nullopt;
}

}  // namespace weir::results::formats
