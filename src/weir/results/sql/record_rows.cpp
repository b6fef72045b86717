#include <unordered_map>

#include "weir/base/text.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/records/fields.hpp"
#include "weir/results/sql/rows.hpp"

namespace weir::results::sql {
namespace {

using records::Field;
using records::Step;

Cell cell_of(json::Value value, std::string& scratch) {
  if (!value) {
    return {};
  }
  if (value.is_string()) {
    const std::string_view escaped = value.escaped();
    return {.kind = json::Kind::string,
            .text = contains(escaped, "\\") ? scratch = json::unescape(escaped) : escaped};
  }
  if (value.is_array() || value.is_object()) {
    scratch.clear();
    json::append_compact(scratch, value.raw());
    return {.kind = value.kind(), .text = scratch};
  }
  return {.kind = value.kind(), .text = value.raw()};
}

/// The members of one record by field, for `select *`: a search for each would be quadratic in the width.
class SpreadRecord {
public:
  void add(Rows::FieldId id, const Field& field) {
    if (field.steps().size() == 1 && field.steps().front().kind == Step::Kind::member) {
      fields_by_key_.emplace(field.steps().front().key, id);
      members_.resize(std::max(members_.size(), id + 1));
      members_[id].is_spread = true;
    }
  }

  /// Nothing until enough of this row's cells were asked for to make spreading it worthwhile.
  std::optional<json::Value> find(std::size_t row, json::Value record, Rows::FieldId id) {
    constexpr std::size_t few = 8;
    reads_ = row == row_ ? reads_ + 1 : 0;
    row_ = row;
    if (reads_ == few && record.is_object()) {
      for (const json::Value member : record) {
        if (const auto found = fields_by_key_.find(member.key()); found != fields_by_key_.end()) {
          members_[found->second] = {.is_spread = true, .row = row, .value = member};
        }
      }
    }
    if (reads_ < few || id >= members_.size() || !members_[id].is_spread) {
      return std::nullopt;
    }
    return members_[id].row == row ? members_[id].value : json::Value();
  }

private:
  struct Member {
    bool is_spread = false;
    std::size_t row = 0;
    json::Value value;
  };

  std::unordered_map<std::string, Rows::FieldId> fields_by_key_;
  std::vector<Member> members_;
  std::size_t row_ = 0;
  std::size_t reads_ = 0;
};

class RecordRows : public Rows {
public:
  explicit RecordRows(const RecordSource& source) : source_(source), known_(source.list) {
    for (Field& field : known_.top()) {
      top_.push_back(add(std::move(field)));
      spread_.add(top_.back(), fields_[top_.back()]);
    }
    for (Field& field : known_.all()) {
      add(std::move(field));
    }
    if (find(whole_record).empty()) {
      whole_record_ = add(Field(std::string(whole_record), {}));
    }
  }

  std::size_t size() const override { return source_.list.records.size(); }
  std::size_t bytes() const override { return source_.document.root().raw().size(); }
  std::vector<FieldId> top() const override { return top_; }
  const std::string& name_of(FieldId field) const override { return fields_[field].name(); }

  std::vector<FieldId> find(std::string_view name) const override {
    const auto found = by_lower_name_.find(to_lower(name));
    return found == by_lower_name_.end() ? std::vector<FieldId>() : found->second;
  }

  Result<FieldId> resolve(std::string_view name) override {
    // Nothing is known of an empty list's fields, so no name is wrong.
    auto field = size() == 0 ? Field(std::string(name), {}) : known_.resolve(name);
    if (!field) {
      return fail(field.error());
    }
    fields_.push_back(*std::move(field));
    return fields_.size() - 1;
  }

  Cell cell(std::size_t row, FieldId field, std::string& scratch) override {
    const json::Value record = source_.list.records[row];
    if (const auto value = field == whole_record_ ? record : spread_.find(row, record, field)) {
      return cell_of(*value, scratch);
    }
    records::Cell found = fields_[field].cell(record);
    if (!found.text) {
      return cell_of(found.value, scratch);
    }
    scratch = *std::move(found.text);
    return {.kind = fields_[field].gathers() ? json::Kind::array : json::Kind::string, .text = scratch};
  }

private:
  static constexpr std::string_view whole_record = "_record";

  FieldId add(Field field) {
    std::vector<FieldId>& alike = by_lower_name_[to_lower(field.name())];
    for (const FieldId id : alike) {
      if (name_of(id) == field.name()) {
        return id;
      }
    }
    fields_.push_back(std::move(field));
    return alike.emplace_back(fields_.size() - 1);
  }

  const RecordSource& source_;
  records::Fields known_;
  std::vector<Field> fields_;
  std::unordered_map<std::string, std::vector<FieldId>> by_lower_name_;
  std::vector<FieldId> top_;
  std::optional<FieldId> whole_record_;
  SpreadRecord spread_;
};

}  // namespace

std::unique_ptr<Rows> rows_of(const RecordSource& source) {
  return std::make_unique<RecordRows>(source);
}

}  // namespace weir::results::sql
