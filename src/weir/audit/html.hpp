// Markup that text cannot get into: a string is escaped on its way in, so only this part's own tags are tags.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

namespace weir::audit {

class Html {
public:
  Html() = default;
  Html(std::string_view text);
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}

  /// Only a literal converts to it.
  struct Literal {
    consteval Literal(const char* literal) : text(literal) {}
    std::string_view text;
  };

  /// `opening` is the tag's name and any attributes, as in `td class=n`.
  static Html tag(Literal opening, std::initializer_list<Html> children);
  /// A bar of this class, as wide as `part` is of `whole`.
  static Html bar(Literal style, std::size_t part, std::size_t whole);

  Html& operator+=(const Html& more);
  const std::string& markup() const { return markup_; }

private:
  std::string markup_;
};

}  // namespace weir::audit
