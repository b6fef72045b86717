#include "weir/config/file.hpp"

#include <algorithm>
#include <filesystem>

#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/config/toml.hpp"

namespace weir::config {
namespace {

constexpr std::size_t npos = std::string::npos;

/// Just past the comment at `at`, or `at` if none starts there.
std::size_t comment_end(std::string_view text, std::size_t at) {
  if (text.substr(at).starts_with("//")) {
    return std::min(text.find_first_of("\r\n", at), text.size());
  }
  const std::size_t close = text.substr(at).starts_with("/*") ? text.find("*/", at + 2) : npos;
  return close == npos ? at : close + 2;
}

std::size_t string_end(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) {
    at += text[at] == '\\' ? 1 : 0;
  }
  return at;
}

}  // namespace

std::string blank_comments(std::string text) {
  if (text.starts_with("\uFEFF")) {
    text.replace(0, 3, 3, ' ');
  }
  std::size_t comma = npos;
  for (std::size_t at = 0; at < text.size(); ++at) {
    for (std::size_t blank = comment_end(text, at); blank-- > at;) {
      text[blank] = text[blank] == '\n' ? '\n' : ' ';
    }
    if ((text[at] == '}' || text[at] == ']') && comma != npos) {
      text[comma] = ' ';
    }
    if (!is_space(text[at])) {
      comma = text[at] == ',' ? at : npos;
    }
    if (text[at] == '"') {
      at = string_end(text, at);
    }
  }
  return text;
}

Result<File> File::read(const std::string& path) {
  const auto text = read_file(path);
  return text ? parse(path, *text) : fail(text.error());
}

Result<File> File::parse(std::string path, const std::string& text) {
  File file;
  file.path_ = std::move(path);
  std::string json = blank_comments(text);
  if (!trim(json).starts_with('{') &&
      !contains(to_lower(std::filesystem::path(file.path_).extension().string()), "json")) {
    auto converted = toml_to_json(text);
    if (!converted) {
      return fail("{}:{}", file.path_, converted.error().message);
    }
    json = std::move(converted->text);
    file.lines_ = std::move(converted->lines);
  }
  // With this room it is parsed in place, so that values point into `text_`.
  json.reserve(json.size() + json::padding);
  file.text_ = std::make_shared<const std::string>(std::move(json));
  auto document = json::Document::parse(file.text_);
  if (!document) {
    return fail("{}: {}", file.path_, document.error().message);
  }
  file.document_ = *std::move(document);
  return file;
}

std::size_t File::offset_of(json::Value value) const {
  return value.raw().data() - text_->data();
}

std::string File::place_of(json::Value value) const {
  const std::size_t offset = offset_of(value);
  const std::size_t line = is_toml()
                               ? lines_.at(offset)
                               : 1 + std::ranges::count(std::string_view(*text_).substr(0, offset), '\n');
  return fmt::format("{}:{}", path_, line);
}

std::string File::resolve(const std::string& path) const {
  if (path.starts_with("~/")) {
    return home_folder() + path.substr(1);
  }
  return path.empty() ? path
                      : (std::filesystem::absolute(path_).parent_path() / path).lexically_normal().string();
}

}  // namespace weir::config
