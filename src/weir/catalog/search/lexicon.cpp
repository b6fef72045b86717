#include "weir/catalog/search/lexicon.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>
#include <utility>

#include "weir/base/text.hpp"

namespace weir::search {
namespace {

constexpr std::string_view classes_list =
#include "classes.txt.inc"
    ;
constexpr std::array<std::string_view, 3> thesauri = {
#include "general.txt.inc"
    ,
#include "software.txt.inc"
    ,
#include "everyday.txt.inc"
};

bool has_entries(std::string_view line) {
  return !trim(line).empty() && !line.starts_with('#');
}

void add_once(std::vector<Term>& terms, Term term) {
  if (std::ranges::find(terms, term) == terms.end()) {
    terms.push_back(term);
  }
}

void classify(Meaning& meaning, std::string_view heading) {
  if (heading == "[removal]") {
    meaning.removes = true;
  } else if (heading == "[empty]") {
    meaning.salience = Salience::nothing;
  } else if (heading == "[common]") {
    meaning.salience = Salience::little;
  } else {
    throw std::logic_error("unknown word class " + std::string(heading));
  }
}

}  // namespace

const Lexicon& Lexicon::instance() {
  static const Lexicon lexicon;
  return lexicon;
}

Lexicon::Lexicon() {
  Stemmer stemmer;
  read_classes(classes_list, stemmer);
  for (const std::string_view thesaurus : thesauri) {
    read_thesaurus(thesaurus, stemmer);
  }
}

void Lexicon::read_classes(std::string_view text, Stemmer& stemmer) {
  std::string_view heading;
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with('[')) {
      heading = line;
    } else if (has_entries(line)) {
      for (const std::string_view phrase : split(line, ' ')) {
        classify(entry(phrase, stemmer), heading);
      }
    }
  }
}

void Lexicon::read_thesaurus(std::string_view text, Stemmer& stemmer) {
  const auto lines = split(text, '\n');
  Term topic = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!has_entries(lines[i])) {
      continue;
    }
    if (!lines[i].starts_with(' ')) {
      const bool opens_topic = i + 1 < lines.size() && lines[i + 1].starts_with(' ');
      topic = opens_topic ? term_of(lines[i], Kind::topic) : 0;
    }
    const std::string_view line = trim(lines[i]);
    const bool are_synonyms = !line.starts_with("~ ");
    const Term sense = term_of(line, Kind::synonyms);
    for (const std::string_view phrase : split(line.substr(are_synonyms ? 0 : 2), ' ')) {
      Meaning& meaning = entry(phrase, stemmer);
      if (are_synonyms) {
        add_once(meaning.senses, sense);
      }
      if (topic != 0) {
        add_once(meaning.topics, topic);
      }
    }
  }
}

Meaning& Lexicon::entry(std::string_view phrase, Stemmer& stemmer) {
  const std::vector<Word> words = split_words(phrase);
  Term spelling = Kind::spelling;
  for (const Word& word : words) {
    if (&word != words.data()) {
      beginnings_.insert(spelling);
    }
    spelling = term_of(word.text, spelling);
  }
  Meaning& meaning = meanings_[spelling];
  if (words.size() == 1 && !std::exchange(meaning.is_one_word, true)) {
    const Lemma lemma{&meaning, phrase.size()};
    Lemma& shortest = lemmas_.try_emplace(term_of(stemmer(phrase), Kind::stem), lemma).first->second;
    shortest = lemma.size < shortest.size ? lemma : shortest;
  }
  return meaning;
}

const Meaning* Lexicon::find(Term spelling) const {
  const auto found = meanings_.find(spelling);
  return found == meanings_.end() ? nullptr : &found->second;
}

const Meaning* Lexicon::find(std::string_view word, Term stem) const {
  for (const std::string_view form : {word, singular(word)}) {
    if (const Meaning* meaning = find(term_of(form))) {
      return meaning;
    }
  }
  const auto lemma = lemmas_.find(stem);
  return lemma == lemmas_.end() ? nullptr : lemma->second.meaning;
}

bool Lexicon::is_word(std::string_view text) const {
  const Meaning* meaning = find(term_of(text));
  return meaning != nullptr && meaning->is_one_word;
}

Lexicon::Phrase Lexicon::longest_phrase(std::span<const Word> words) const {
  Phrase longest;
  Term before = term_of(words.front().text);
  for (std::size_t i = 1; i < words.size() && words[i].continues && beginnings_.contains(before); ++i) {
    const std::string_view word = words[i].text;
    const Meaning* meaning = find(term_of(word, before));
    if (meaning == nullptr && singular(word).size() < word.size()) {
      meaning = find(term_of(singular(word), before));
    }
    if (meaning != nullptr) {
      longest = {meaning, i + 1};
    }
    before = term_of(word, before);
  }
  return longest;
}

}  // namespace weir::search
