#include "weir/results/formats/data.hpp"

#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/results/formats/readers.hpp"
#include "weir/results/formats/remarks.hpp"

namespace weir::results::formats {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view fence = "```";

std::optional<Data> as_data(Result<json::Document> document, Format format) {
  if (!document || !(document->root().is_array() || document->root().is_object())) {
    return std::nullopt;
  }
  return Data{.document = *std::move(document), .format = format};
}

bool is_enclosed(std::string_view text, char opening, char closing) {
  return text.size() > 1 && text.front() == opening && text.back() == closing;
}

bool is_bracketed(std::string_view text) {
  return is_enclosed(text, '{', '}') || is_enclosed(text, '[', ']');
}

std::optional<Data> as_embedded(std::optional<Data> data) {
  if (data && data->format == Format::json) {
    data->format = Format::embedded_json;
  }
  return data;
}

std::optional<Data> read_json_string(std::string_view text) {
  const auto document = json::Document::parse(std::string(text));
  return document ? as_embedded(read_json_in_text(document->root().string())) : std::nullopt;
}

/// Opens a member that is nearly all of an object and is itself JSON, as in `{"result":"[{…}]"}`.
Data open_json_member(Data data) {
  const json::Value root = data.document.root();
  if (!root.is_object()) {
    return data;
  }
  const std::string_view whole = root.raw();
  const auto large = std::ranges::find_if(
      root, [&](json::Value member) { return member.escaped().size() * 5 > whole.size() * 4; });
  if (large == root.end() || (*large).escaped().find_first_of("{[") != 0) {
    return data;
  }
  const json::Value member = *large;
  const auto inner = json::Document::parse(member.string());
  if (!inner) {
    return data;
  }
  const std::size_t start = member.raw().data() - whole.data();
  return parse_data(fmt::format("{}{}{}", whole.substr(0, start), inner->root().raw(),
                                whole.substr(start + member.raw().size())),
                    Format::embedded_json)
      .value_or(std::move(data));
}

std::optional<Data> read_in_language(std::string_view text, std::string_view language) {
  if (language == "yaml" || language == "yml") {
    return read_yaml(text);
  }
  if (language == "csv" || language == "tsv") {
    return read_delimited(text);
  }
  if (language.empty() || contains(language, "json")) {
    return as_embedded(read_json_in_text(text));
  }
  return std::nullopt;
}

std::optional<Data> read_fenced(std::string_view text) {
  const std::size_t opening = text.substr(0, max_surrounding).find(fence);
  if (opening == std::string_view::npos) {
    return std::nullopt;
  }
  std::string_view inner = text.substr(opening + fence.size());
  const std::string language = to_lower(trim(take_line(inner)));
  const std::size_t tail = inner.size() - std::min(inner.size(), max_surrounding);
  const std::size_t closing = inner.substr(tail).rfind(fence);
  if (closing == std::string_view::npos) {
    return std::nullopt;
  }
  const std::string_view before = text.substr(0, opening);
  const std::string_view after = inner.substr(tail + closing + fence.size());
  inner = inner.substr(0, tail + closing);
  if (!are_remarks(before, after, inner.size()) || contains(inner, "\n```")) {
    return std::nullopt;
  }
  return surround(read_in_language(inner, language), before, after);
}

}  // namespace

std::string_view name_of(Format format) {
  switch (format) {
    case Format::json_lines:
      return "JSON Lines";
    case Format::json_blocks:
      return "JSON blocks";
    case Format::embedded_json:
      return "JSON in text";
    case Format::python:
      return "Python values";
    case Format::csv:
      return "CSV";
    case Format::tsv:
      return "TSV";
    case Format::markdown_table:
      return "Markdown table";
    case Format::yaml:
      return "YAML";
    case Format::json:
      break;
  }
  return "JSON";
}

std::optional<Data> parse_data(std::string text, Format format) {
  return as_data(json::Document::parse(std::move(text)), format);
}

std::optional<Data> read_data(const std::shared_ptr<const std::string>& text) {
  std::string_view content = *text;
  if (is_bracketed(trim(content))) {
    if (auto data = as_data(json::Document::parse(text), Format::json)) {
      return open_json_member(*std::move(data));
    }
  }
  // UTF-16 that a server took for UTF-8 still has its commas and line ends.
  if (contains(content.substr(0, content.find('\n')), {"\0", 1})) {
    return std::nullopt;
  }
  content.remove_prefix(content.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  if (is_enclosed(trim(content), '"', '"')) {
    if (auto data = read_json_string(content)) {
      return data;
    }
  }
  for (const auto reader :
       {read_python, read_fenced, read_json_in_text, read_markdown_table, read_yaml, read_delimited}) {
    if (auto data = reader(content)) {
      return data;
    }
  }
  return std::nullopt;
}

std::optional<Data> read_blocks(std::span<const std::shared_ptr<const std::string>> texts) {
  std::string before;
  std::string records;
  std::string after;
  std::size_t count = 0;
  for (const auto& text : texts) {
    const std::string_view content = trim(*text);
    if (is_enclosed(content, '{', '}') && after.empty()) {
      records += count++ == 0 ? '[' : ',';
      records += content;
    } else if (content.size() > max_surrounding || is_bracketed(content)) {
      return std::nullopt;
    } else if (!content.empty()) {
      (count == 0 ? before : after).append(content) += '\n';
    }
  }
  if (count < 2 || !are_remarks(before, after, records.size())) {
    return std::nullopt;
  }
  auto data = parse_data(std::move(records) + ']', Format::json_blocks);
  // A text such as `{…},{…}` is not one record.
  return data && data->document.root().size() == count ? surround(std::move(data), before, after)
                                                       : std::nullopt;
}

}  // namespace weir::results::formats
