#include "weir/results/formats/data.hpp"

namespace weir::results::formats {

std::string_view name_of(Format format) {
  switch (format) {
    case Format::json_lines:
      return "JSON Lines";
    case Format::json_blocks:
      return "JSON blocks";
    case Format::embedded_json:
      return "JSON in text";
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

}  // namespace weir::results::formats
