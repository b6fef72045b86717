#include "weir/results/source/subject.hpp"

#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/results/records/rows.hpp"

namespace weir::results {

Subject::Subject(Text text, std::optional<formats::Data> data, std::size_t most_records)
    : is_from_text_(text != nullptr),
      most_records_(most_records),
      text_(std::move(text)),
      data_(std::move(data)) {}

std::shared_ptr<const Subject> Subject::of(const json::Document& value) {
  const json::Value root = value.root();
  if (root.is_array() || root.is_object()) {
    return std::make_shared<const Subject>(nullptr, formats::Data{.document = value});
  }
  return std::make_shared<const Subject>(
      std::make_shared<const std::string>(root.is_string() ? root.string() : std::string(root.raw())));
}

const Subject::Text& Subject::text() const {
  std::call_once(text_made_, [this] {
    if (!text_) {
      text_ = std::make_shared<const std::string>(data_->document.root().compact());
    }
  });
  return text_;
}

const Subject::Text& Subject::lines() const {
  std::call_once(lines_made_, [this] {
    lines_ = text();
    if (!contains(*lines_, "\n") && contains(*lines_, "\r")) {
      auto copy = std::make_shared<std::string>(*lines_);
      std::ranges::replace(*copy, '\r', '\n');
      lines_ = std::move(copy);
    }
  });
  return lines_;
}

const formats::Data* Subject::data() const {
  std::call_once(data_read_, [this] {
    if (!data_) {
      data_ = formats::read_data(text_);
    }
    if (data_) {
      list_ = records::find_list(data_->document.root());
    }
    if (auto rewritten = list_ ? records::rewrite_as_records(data_->document.root(), *list_) : std::nullopt) {
      text();  // It must be made from the data as it came.
      data_->document = std::move(rewritten->document);
      data_->notes.push_back(std::move(rewritten->note));
      list_ = records::find_list(data_->document.root());
    }
    if (list_ && list_->records.size() > most_records_) {
      list_->records.resize(most_records_);
    }
  });
  return data_ ? &*data_ : nullptr;
}

const records::List* Subject::list() const {
  return data() != nullptr && list_ ? &*list_ : nullptr;
}

bool Subject::is_list() const {
  return list() != nullptr && !list_->in_document();
}

}  // namespace weir::results
