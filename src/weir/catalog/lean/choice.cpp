#include "weir/catalog/lean/choice.hpp"

namespace weir::catalog {

void Choice::keep_at(std::size_t position) {
  if (is_kept_[position]) {
    return;
  }
  const Sentence& sentence = sentences_[position];
  is_kept_[position] = true;
  size_ += sentence.text.size();
  keep_at(sentence.heading.value_or(position));
  keep_at(sentence.leader.value_or(position));
}

std::size_t Choice::keep(const Test& is_wanted, std::size_t room) {
  for (std::size_t i = 0; i < sentences_.size(); ++i) {
    const Sentence& sentence = sentences_[i];
    const std::string_view heading =
        sentence.heading ? sentences_[*sentence.heading].text : std::string_view();
    if (is_kept_[i] || sentence.is_heading || !is_wanted(sentence, heading)) {
      continue;
    }
    if (sentence.text.size() > room) {
      break;
    }
    room -= sentence.text.size();
    keep_at(i);
  }
  return room;
}

std::vector<std::string> Choice::kept() const {
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < sentences_.size(); ++i) {
    if (is_kept_[i]) {
      texts.push_back(sentences_[i].text);
    }
  }
  return texts;
}

}  // namespace weir::catalog
