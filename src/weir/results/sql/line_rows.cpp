#include <array>
#include <cstdint>

#include "weir/base/text.hpp"
#include "weir/results/sql/rows.hpp"

namespace weir::results::sql {
namespace {

class LineRows : public Rows {
public:
  explicit LineRows(std::string_view text) : text_(text) {
    for (std::size_t at = 0; at < text.size();) {
      at = std::min(text.find('\n', at), text.size()) + 1;
      starts_.push_back(static_cast<std::uint32_t>(at));
    }
  }

  std::size_t size() const override { return starts_.size() - 1; }
  std::size_t bytes() const override { return text_.size(); }
  std::vector<FieldId> top() const override { return {line_field, text_field}; }
  const std::string& name_of(FieldId field) const override { return names_[field]; }

  std::vector<FieldId> find(std::string_view name) const override {
    std::vector<FieldId> found = top();
    std::erase_if(found, [&](FieldId field) { return !equals_ignoring_case(names_[field], name); });
    return found;
  }

  Result<FieldId> resolve(std::string_view name) override {
    return fail("no column \"{}\"; this result is text, so its columns are line and text", name);
  }

  Cell cell(std::size_t row, FieldId field, std::string& scratch) override {
    if (field == line_field) {
      scratch = std::to_string(row + 1);
      return {.kind = json::Kind::number, .text = scratch};
    }
    std::string_view line = text_.substr(starts_[row], starts_[row + 1] - starts_[row] - 1);
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    return {.kind = json::Kind::string, .text = line};
  }

private:
  static constexpr FieldId line_field = 0;
  static constexpr FieldId text_field = 1;

  std::array<std::string, 2> names_ = {"line", "text"};
  std::string_view text_;
  std::vector<std::uint32_t> starts_ = {0};
};

}  // namespace

std::unique_ptr<Rows> rows_of(const TextSource& source) {
  return std::make_unique<LineRows>(*source);
}

}  // namespace weir::results::sql
