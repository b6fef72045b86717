// Tries each delimiter on a sample, then splits the whole text with the one that gives a table.
#include <algorithm>

#include <csv.h>

#include "weir/base/text.hpp"
#include "weir/results/formats/header.hpp"
#include "weir/results/formats/readers.hpp"
#include "weir/results/formats/remarks.hpp"

namespace weir::results::formats {
namespace {

enum class Quoting { strict, lenient, none };

class Splitter {
public:
  Splitter(std::string_view text, char delimiter, Quoting quoting)
      : text_(text), quoting_(quoting), grid_(text.size()) {
    csv_init(&parser_, quoting == Quoting::strict ? CSV_STRICT : 0);
    csv_set_delim(&parser_, delimiter);
    if (quoting == Quoting::none) {
      constexpr unsigned char never_in_utf8 = 0xFF;
      csv_set_quote(&parser_, never_in_utf8);
    }
  }
  Splitter(const Splitter&) = delete;
  Splitter& operator=(const Splitter&) = delete;
  ~Splitter() { csv_free(&parser_); }

  /// Unless the text is `whole`, its unfinished last row is left out.
  std::optional<Grid> split(bool whole) && {
    // libcsv grows its buffer by this fixed step.
    csv_set_blk_size(&parser_, 128 + (text_.size() / 16));
    bool parsed = csv_parse(&parser_, text_.data(), text_.size(), on_cell, on_row, this) == text_.size();
    if (parsed && whole) {
      // A quote that is never closed is an error even when lenient.
      csv_set_opts(&parser_, CSV_STRICT | CSV_STRICT_FINI);
      parsed = csv_fini(&parser_, on_cell, on_row, this) == 0;
    }
    return parsed && !ran_away_ ? std::optional(std::move(grid_)) : std::nullopt;
  }

private:
  static void on_cell(void* bytes, std::size_t size, void* self) {
    auto& splitter = *static_cast<Splitter*>(self);
    const std::string_view cell(static_cast<const char*>(bytes), size);
    // A stray quote at a cell's start swallows the rows that follow.
    splitter.ran_away_ |=
        splitter.quoting_ == Quoting::lenient && contains(cell, "\"") && contains(cell, "\n");
    splitter.grid_.add_cell(cell);
  }

  static void on_row(int /*terminator*/, void* self) { static_cast<Splitter*>(self)->grid_.end_row(); }

  std::string_view text_;
  Quoting quoting_;
  csv_parser parser_{};
  Grid grid_;
  bool ran_away_ = false;
};

/// Where quotes are not as RFC 4180 has them, they are inches and the like; TSV seldom quotes at all.
std::optional<Grid> split_rows(std::string_view text, char delimiter, bool whole) {
  if (auto grid = Splitter(text, delimiter, Quoting::strict).split(whole)) {
    return grid;
  }
  return Splitter(text, delimiter, delimiter == '\t' ? Quoting::none : Quoting::lenient).split(whole);
}

/// Enough for a few rows even of a very wide table.
std::string_view sample_of(std::string_view text) {
  constexpr std::size_t least = std::size_t{32} << 10U;
  constexpr std::size_t most = std::size_t{2} << 20U;
  constexpr int lines = 20;
  std::string_view rest = text.substr(0, most);
  for (int line = 0; line < lines; ++line) {
    take_line(rest);
  }
  return text.substr(0, std::max<std::size_t>(least, rest.data() - text.data()));
}

bool is_spaced(std::string_view sample, char delimiter) {
  std::ptrdiff_t spaced = 0;
  for (std::size_t i = 1; i < sample.size(); ++i) {
    spaced += sample[i - 1] == delimiter && sample[i] == ' ' ? 1 : 0;
  }
  return spaced * 3 > std::ranges::count(sample, delimiter) * 2;
}

struct Dialect {
  char delimiter = ',';
  std::size_t header = 0;
  std::size_t width = 0;
};

/// The one with the earliest header, and then the widest.
std::optional<Dialect> find_dialect(std::string_view text, std::string_view delimiters) {
  const std::string_view sample = sample_of(text);
  std::optional<Dialect> best;
  for (const char delimiter : delimiters) {
    if (sample.find(delimiter) == std::string_view::npos) {
      continue;
    }
    const auto grid = split_rows(sample, delimiter, sample.size() == text.size());
    const auto header = grid ? find_header(*grid, is_spaced(sample, delimiter)) : std::nullopt;
    if (header && (!best || *header < best->header ||
                   (*header == best->header && grid->width(*header) > best->width))) {
      best = {.delimiter = delimiter, .header = *header, .width = grid->width(*header)};
    }
  }
  return best;
}

/// Removes the `sep=;` line that some write for Excel, and returns the delimiters that are worth trying.
std::string_view take_delimiters(std::string_view& text) {
  constexpr std::string_view mark = "sep=";
  if (text.starts_with(mark) && text.substr(0, mark.size() + 2).find_first_of("\r\n") == mark.size() + 1) {
    return take_line(text).substr(mark.size());
  }
  return "\t,;|";
}

}  // namespace

std::optional<Data> read_delimited(std::string_view text) {
  const std::string_view delimiters = take_delimiters(text);
  const auto dialect = find_dialect(text, delimiters);
  auto grid = dialect ? split_rows(text, dialect->delimiter, true) : std::nullopt;
  if (!grid || grid->rows() <= dialect->header) {
    return std::nullopt;
  }
  const std::size_t end = find_end(*grid, dialect->header);
  const std::string separator = {dialect->delimiter, ' '};
  const std::string before = grid->text(0, dialect->header, separator);
  const std::string after = grid->text(end, grid->rows(), separator);
  if (!keeps_its_width(*grid, dialect->header, end) || !are_remarks(before, after, text.size())) {
    return std::nullopt;
  }
  const Format format = dialect->delimiter == '\t' ? Format::tsv : Format::csv;
  return surround(to_records(*std::move(grid), dialect->header, end, format), before, after);
}

}  // namespace weir::results::formats
