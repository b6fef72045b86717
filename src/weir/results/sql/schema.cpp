#include "weir/results/sql/schema.hpp"

#include <algorithm>

#include "weir/base/text.hpp"

namespace weir::results::sql {
namespace {

constexpr char case_mark = '\x01';

/// The field with exactly this name, or else the only one that has it in another case.
std::optional<Rows::FieldId> field_named(const Rows& rows, std::string_view name) {
  const auto alike = rows.find(name);
  const auto exact =
      std::ranges::find_if(alike, [&](Rows::FieldId field) { return rows.name_of(field) == name; });
  if (exact != alike.end()) {
    return *exact;
  }
  return alike.size() == 1 ? std::optional(alike.front()) : std::nullopt;
}

}  // namespace

void Schema::add_table(std::string name, const Source& source) {
  tables_.emplace_back(std::move(name), source, allowance_);
}

Result<Tokens> Schema::bind(Tokens query) {
  named_.clear();
  const bool has_star = query.has_star();
  for (Table& table : tables_) {
    table.undeclare_all();
    if (const auto declared = has_star ? declare_top(table) : Result<>(); !declared) {
      return fail(declared.error());
    }
  }
  for (std::size_t i = 0; i < query.size(); ++i) {
    if (!query.may_be_column(i)) {
      continue;
    }
    if (!allowance_.has_time()) {
      return fail(allowance_.out_of_time());
    }
    Token& token = query.at(i);
    for (Table& table : tables_) {
      declare_named(table, token.text);
    }
    const std::string name = sql_name(token.text);
    if (name != token.text && (token.kind == Token::Kind::name || !columns_named(token.text).empty())) {
      token.sql = quoted(name);
    }
  }
  return query;
}

Result<> Schema::resolve(const std::string& name) {
  std::vector<std::string> errors;
  for (Table& table : tables_) {
    if (const auto field = table.rows().resolve(name)) {
      resolved_[{&table, name}] = *field;
    } else {
      errors.push_back((tables_.size() > 1 ? fmt::format("in {}, ", table.name()) : "") +
                       field.error().message);
    }
  }
  return errors.size() < tables_.size() ? Result<>() : fail("{}", join(errors, "; "));
}

std::vector<Column*> Schema::columns_named(std::string_view name) const {
  std::vector<Column*> columns;
  for (const Table& table : tables_) {
    if (Column* column = table.column(sql_name(name))) {
      columns.push_back(column);
    }
  }
  return columns;
}

std::string Schema::sql_name(std::string_view name) const {
  std::string text(name);
  std::ranges::replace(text, '\0', '\x03');
  const auto has_twins = [&](const Table& table) { return table.rows().find(name).size() > 1; };
  if (std::ranges::any_of(name, is_upper) && std::ranges::any_of(tables_, has_twins)) {
    text += case_mark;
    for (const char c : name) {
      text += is_upper(c) ? '1' : '0';
    }
    text += case_mark;
  }
  return text;
}

Result<> Schema::declare_top(Table& table) {
  const auto fields = table.rows().top();
  if (fields.size() > max_star_columns) {
    return fail(
        "* would be more than the limit of {} columns; name those you need, or select _record, the whole "
        "record as JSON",
        max_star_columns);
  }
  for (const Rows::FieldId field : fields) {
    table.declare(sql_name(table.rows().name_of(field)), field, false);
  }
  if (fields.empty()) {
    table.declare("_record", *field_named(table.rows(), "_record"), false);
  }
  return {};
}

void Schema::declare_named(Table& table, const std::string& name) {
  const auto resolved = resolved_.find({&table, name});
  const auto field = resolved != resolved_.end() ? resolved->second : field_named(table.rows(), name);
  if (!field) {
    return;
  }
  // The answer shows a column under its declared name, so the field's own spelling is preferred.
  const std::string own = sql_name(table.rows().name_of(*field));
  const std::string written = sql_name(name);
  Column& column = table.declare(equals_ignoring_case(own, written) ? own : written, *field, true);
  column.choose_type();
  if (std::ranges::find(named_, &column) == named_.end()) {
    named_.push_back(&column);
  }
}

std::string without_case_marks(std::string_view text) {
  const auto pieces = split(text, case_mark);
  std::string plain;
  for (std::size_t i = 0; i < pieces.size(); i += 2) {
    plain += pieces[i];
  }
  return plain;
}

}  // namespace weir::results::sql
