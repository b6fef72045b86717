#include "weir/base/table.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <utf8proc.h>

#include "weir/base/utf8.hpp"

namespace weir {
namespace {

constexpr std::size_t gap = 2;
constexpr std::size_t narrowest_column = 8;

struct Span {
  std::size_t bytes = 0;
  std::size_t columns = 0;
};

/// The longest start of printable text that takes at most `limit` columns.
Span span_within(std::string_view text, std::size_t limit) {
  Span span;
  while (span.bytes < text.size()) {
    utf8proc_int32_t code_point = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data() + span.bytes),
                                       static_cast<utf8proc_ssize_t>(text.size() - span.bytes), &code_point);
    const std::size_t columns = size > 0 ? utf8proc_charwidth(code_point) : 1;
    if (span.columns + columns > limit) {
      break;
    }
    span.bytes += size > 0 ? size : 1;
    span.columns += columns;
  }
  return span;
}

std::vector<std::size_t> column_widths(std::string_view alignment, const std::vector<Cells>& rows) {
  std::vector<std::size_t> widths(alignment.size());
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], columns_of(fit(row[i], terminal_columns)));
    }
  }
  while (std::reduce(widths.begin(), widths.end()) + (gap * (widths.size() - 1)) > terminal_columns) {
    std::size_t* widest = nullptr;
    for (std::size_t i = 0; i < widths.size(); ++i) {
      if (alignment[i] == 'l' && widths[i] > (widest != nullptr ? *widest : narrowest_column)) {
        widest = &widths[i];
      }
    }
    if (widest == nullptr) {
      break;
    }
    --*widest;
  }
  return widths;
}

}  // namespace

std::string with_commas(std::int64_t number) {
  return fmt::format("{}{}", number < 0 ? "-" : "", fmt::group_digits(std::abs(number)));
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(static_cast<std::int64_t>(count)), noun, count == 1 ? "" : "s");
}

std::size_t columns_of(std::string_view text) {
  return span_within(text, std::string_view::npos).columns;
}

std::string fit(std::string_view text, std::size_t columns) {
  std::string shown = utf8::printable(text);
  if (span_within(shown, columns).bytes < shown.size()) {
    shown.replace(span_within(shown, columns - 1).bytes, std::string::npos, "…");
  }
  return shown;
}

std::string wrap(std::string_view text, std::string_view lead) {
  const std::string shown = utf8::printable(text);
  const std::size_t indent = std::min(columns_of(lead), terminal_columns / 2);
  std::string lines(lead);
  for (std::string_view rest = shown;;) {
    std::size_t end = span_within(rest, terminal_columns - indent).bytes;
    if (end == rest.size()) {
      return lines.append(rest) + '\n';
    }
    const std::size_t space = rest.rfind(' ', end);
    const bool breaks_at_space = space != std::string_view::npos && space > 0;
    end = breaks_at_space ? space : end;
    lines.append(rest.substr(0, end)).append(1, '\n').append(indent, ' ');
    rest.remove_prefix(end + (breaks_at_space ? 1 : 0));
  }
}

std::string table(std::string_view alignment, const std::vector<Cells>& rows) {
  const std::vector<std::size_t> widths = column_widths(alignment, rows);
  std::string lines;
  for (const Cells& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string cell = fit(row[i], widths[i]);
      const std::string padding(widths[i] - columns_of(cell), ' ');
      line.append(alignment[i] == 'l' ? cell + padding : padding + cell).append(gap, ' ');
    }
    lines += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return lines;
}

}  // namespace weir
