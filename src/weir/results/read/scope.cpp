#include "weir/results/read/scope.hpp"

#include "weir/results/records/path.hpp"

namespace weir::results {
namespace {

bool is_root(std::string_view path) {
  return path.empty() || path == "." || path == "$";
}

/// A path starts in the main part, or else in the message, where the paths of its asides start.
Result<std::shared_ptr<const Subject>> find_part(const Source& source, std::string_view path) {
  if (is_root(path)) {
    return source.main;
  }
  const formats::Data* const data = source.main->data();
  const bool is_message = static_cast<bool>(source.message.root());
  if (data == nullptr && !is_message) {
    return fail("this result is text, so it has no paths; use grep, lines or full");
  }
  auto part = records::read_path(data != nullptr ? data->document : source.message, path);
  if (!part && data != nullptr && is_message) {
    if (auto in_message = records::read_path(source.message, path)) {
      part = std::move(in_message);
    }
  }
  return part.map(Subject::of);
}

}  // namespace

Result<Scope> Scope::of(const Source& source, const Query& query) {
  return find_part(source, query.path).map([&](std::shared_ptr<const Subject> subject) {
    return Scope{.source = source, .query = query, .subject = std::move(subject)};
  });
}

bool Scope::is_document() const {
  return !is_whole() && is_root(query.path) && subject->data() != nullptr &&
         subject->data()->document.root().is_object();
}

std::string_view Scope::base_path() const {
  return is_root(query.path) ? std::string_view() : query.path;
}

std::optional<InnerText> Scope::inner_text() const {
  // In YAML, the text's lines are the file's own.
  const formats::Data* const data = subject->data();
  return data != nullptr && data->format == formats::Format::json ? find_inner_text(data->document.root())
                                                                  : std::nullopt;
}

Scope Scope::narrowed_to(const InnerText& inner) const {
  return {.source = source,
          .query = query,
          .subject = Subject::of(subject->data()->document.part(inner.text.value))};
}

}  // namespace weir::results
