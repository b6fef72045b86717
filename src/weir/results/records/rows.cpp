#include "weir/results/records/rows.hpp"

#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/records/arrangement.hpp"
#include "weir/results/records/name.hpp"
#include "weir/results/records/shape.hpp"
#include "weir/results/records/steps.hpp"

namespace weir::results::records {
namespace {

using Cells = std::vector<json::Value>;

/// Writes records in place of one value of a document.
class Writer {
public:
  Writer(json::Value root, json::Value table) : root_(root.raw()), table_(table.raw()) {
    text_ = root_.substr(0, table_.data() - root_.data());
    text_ += '[';
  }

  /// False if the row is wider than its names, or they, which every record repeats, take too much memory.
  bool add(std::span<const std::string> names, const Cells& cells) {
    constexpr std::size_t always_affordable = std::size_t{16} << 20U;
    if (cells.size() > names.size()) {
      return false;
    }
    text_ += text_.ends_with('[') ? "{" : ",{";
    for (std::size_t i = 0; i < cells.size(); ++i) {
      text_ += i == 0 ? "" : ",";
      json::append_quoted(text_, names[i]);
      (text_ += ':') += cells[i] ? cells[i].raw() : "null";
    }
    text_ += '}';
    return text_.size() <= always_affordable + 4 * root_.size();
  }

  std::optional<Rewritten> finish(std::string_view what) && {
    (text_ += ']') += root_.substr(table_.data() - root_.data() + table_.size());
    auto document = json::Document::parse(std::move(text_));
    if (!document) {
      return std::nullopt;
    }
    return Rewritten{*std::move(document), fmt::format("{}; full has the original form.", what)};
  }

private:
  std::string_view root_;
  std::string_view table_;
  std::string text_;
};

bool is_quantity(json::Value cell) {
  return cell.is_number() || (!cell.escaped().empty() && is_digit(cell.escaped().front()));
}

/// Words above a column of nothing but numbers or dates.
bool has_header_row(std::span<const json::Value> rows) {
  constexpr std::size_t judged_rows = 50;
  const json::Value header = rows.front();
  const auto is_word = [](json::Value cell) { return cell.is_string() && !is_quantity(cell); };
  if (rows.size() < 3 || !header.is_array() || header.size() < 2 || !std::ranges::all_of(header, is_word)) {
    return false;
  }
  const auto below = rows.subspan(1, std::min(rows.size() - 1, judged_rows));
  std::vector<std::size_t> quantities(header.size());
  std::vector<std::size_t> filled(header.size());
  for (const json::Value row : below) {
    std::size_t column = 0;
    for (auto cell = row.begin(); cell != row.end() && column < filled.size(); ++cell, ++column) {
      quantities[column] += is_quantity(*cell) ? 1 : 0;
      filled[column] += is_filled(*cell) ? 1 : 0;
    }
  }
  std::size_t column = 0;
  return std::ranges::any_of(header, [&](json::Value name) {
    const std::size_t at = column++;
    return quantities[at] == filled[at] && filled[at] * 2 > below.size() && is_filled(name) &&
           !Name(name.escaped()).is("na nan null none unknown");
  });
}

std::optional<Rewritten> from_header_row(Writer writer, std::span<const json::Value> rows) {
  const std::vector<std::string> names = distinct_names(rows.front());
  for (const json::Value row : rows.subspan(1)) {
    if (!row.is_array() || !writer.add(names, {row.begin(), row.end()})) {
      return std::nullopt;
    }
  }
  return std::move(writer).finish("The first row is read as the header");
}

/// The array of a row's cells, which may be its only member.
json::Value cells_of(json::Value row) {
  const json::Value cells = row.is_object() && row.size() == 1 ? *row.begin() : row;
  return cells.is_array() ? cells : json::Value();
}

bool is_box(json::Value cell) {
  return cell.is_object() && cell.size() <= 1;
}

std::optional<Rewritten> from_boxes(Writer writer, const List& list) {
  const std::vector<std::string> names =
      distinct_names(find_column_names(list, cells_of(list.records.front()).size()));
  for (const json::Value& row : list.records) {
    Cells cells;
    for (const json::Value box : cells_of(row)) {
      cells.push_back(box.empty() || box["isNull"].is_true() ? json::Value() : *box.begin());
    }
    const bool is_header =
        &row == list.records.data() &&
        std::ranges::equal(cells, names, {}, [](json::Value cell) { return cell.string(); });
    if (cells.empty() || !std::ranges::all_of(cells_of(row), is_box) ||
        (!is_header && !writer.add(names, cells))) {
      return std::nullopt;
    }
  }
  return std::move(writer).finish("Cells are shown under their columns' names");
}

std::optional<Rewritten> from_pairs(Writer writer, std::span<const json::Value> rows) {
  for (const json::Value row : rows) {
    std::vector<std::string> names;
    Cells cells;
    for (const json::Value pair : row) {
      const auto [name, value] = as_pair(pair);
      if (!name || std::ranges::count(names, name.string()) > 0 || names.size() > List::most_read_others) {
        return std::nullopt;
      }
      names.push_back(name.string());
      cells.push_back(value);
    }
    if (!row.is_array() || !writer.add(names, cells)) {
      return std::nullopt;
    }
  }
  return std::move(writer).finish("Rows of name-value pairs are shown as records");
}

/// Short arrays are of one length by chance, and so may be lists of names alone.
bool holds_columns(json::Value object, std::size_t rows) {
  constexpr std::size_t least_rows = 12;
  const auto is_column = [&](json::Value array) {
    return array.is_array() && array.size() == rows && array.at(0).empty();
  };
  return rows >= least_rows && object.is_object() && object.size() > 1 &&
         std::ranges::all_of(object, is_column) &&
         std::ranges::any_of(object, [](json::Value array) { return array.at(0).is_number(); });
}

std::optional<Rewritten> from_columns(json::Value root, json::Value object, std::size_t rows) {
  Writer writer(root, object);
  std::vector<std::string> names;
  std::vector<json::Value::iterator> places;
  for (const json::Value column : object) {
    names.push_back(column.key());
    places.push_back(column.begin());
  }
  Cells cells(places.size());
  for (std::size_t row = 0; row < rows; ++row) {
    std::ranges::transform(places, cells.begin(), [](json::Value::iterator& place) { return *place++; });
    if (!writer.add(names, cells)) {
      return std::nullopt;
    }
  }
  return std::move(writer).finish("Arrays of one length are shown as columns");
}

}  // namespace

std::optional<Rewritten> rewrite_as_records(json::Value root, const List& list) {
  if (list.records.empty() || list.keyed || !list.column_names.empty() || contains(list.path, "[]")) {
    return std::nullopt;
  }
  json::Value parent;
  json::Value table = root;
  for (const Step& step : parse_steps(list.path).value_or(std::vector<Step>())) {
    parent = table;
    table = take(parent, step);
  }
  const json::Value first = list.records.front();
  if (!table.is_array()) {
    return std::nullopt;
  }
  if (holds_columns(parent, list.records.size())) {
    return from_columns(root, parent, list.records.size());
  }
  if (has_header_row(list.records)) {
    return from_header_row({root, table}, list.records);
  }
  if (first.is_array() && as_pair(first.at(0)).first) {
    return from_pairs({root, table}, list.records);
  }
  return is_box(cells_of(first).at(0)) ? from_boxes({root, table}, list) : std::nullopt;
}

}  // namespace weir::results::records
