#include "weir/audit/html.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "weir/base/utf8.hpp"

namespace weir::audit {

Html::Html(std::string_view text) {
  for (const char c : utf8::printable(text)) {
    if (std::string_view("&<>\"'").find(c) == std::string_view::npos) {
      markup_ += c;
    } else {
      markup_ += fmt::format("&#{};", static_cast<int>(c));
    }
  }
}

Html Html::tag(Literal opening, std::initializer_list<Html> children) {
  Html html;
  html.markup_ = fmt::format("<{}>", opening.text);
  for (const Html& child : children) {
    html += child;
  }
  html.markup_ += fmt::format("</{}>", opening.text.substr(0, opening.text.find(' ')));
  return html;
}

Html Html::bar(Literal style, std::size_t part, std::size_t whole) {
  Html html;
  if (part > 0) {
    html.markup_ = fmt::format(R"(<i class="{}" style="width:{:.2f}%"></i>)", style.text,
                               100 * static_cast<double>(part) / static_cast<double>(std::max(part, whole)));
  }
  return html;
}

Html& Html::operator+=(const Html& more) {
  markup_ += more.markup_;
  return *this;
}

}  // namespace weir::audit
