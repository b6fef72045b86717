#include "weir/catalog/search/query.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "weir/base/text.hpp"
#include "weir/catalog/search/analyzer.hpp"
#include "weir/catalog/search/values.hpp"

namespace weir::search {
namespace {

// Each is a share of what a word's stem is worth.
constexpr float spelling_weight = 0.3F;
constexpr float synonym_weight = 0.7F;
constexpr float topic_weight = 0.5F;
constexpr float pair_weight = 0.3F;
constexpr float ideograph_weight = 0.3F;
constexpr float common_word_weight = 0.3F;
constexpr float correction_weight = 0.5F;
constexpr float value_weight = 0.5F;
constexpr float value_kind_weight = 0.5F;

class QueryParser {
public:
  QueryParser(const Postings& postings, const Speller& speller) : postings_(postings), speller_(speller) {}

  Query parse(std::string_view text) && {
    const Request request = separate_values(text);
    const std::vector<Token> prose = analyzer_.tokens(request.prose);
    query_.removes = speaks_of_removal(prose);
    add(prose, 1);
    add(analyzer_.tokens(request.kinds), value_kind_weight);
    add(analyzer_.tokens(request.values), value_weight);
    return std::move(query_);
  }

private:
  void add(std::span<const Token> tokens, float weight) {
    for (const Token& token : tokens) {
      if (is_empty(token)) {
        continue;
      }
      const bool says_little = token.meaning->salience == Salience::little || is_digit(token.text.front());
      add(token, says_little ? weight * common_word_weight : weight);
      if (!is_listed(token) && postings_.find(token.stem).empty() && postings_.find(token.spelling).empty()) {
        for (const Token& corrected : analyzer_.tokens(speller_.correct(token.text))) {
          add(corrected, weight * correction_weight);
        }
      }
    }
  }

  void add(const Token& token, float weight) {
    Clause meaning;
    Clause topics;
    if (token.is_ideograph) {
      add({{token.stem, weight * ideograph_weight}});
      // Most Chinese words have two characters.
      meaning.push_back({token.pair, weight});
    } else {
      add({{token.spelling, weight * spelling_weight}});
      add({{token.pair, weight * pair_weight}});
      meaning.push_back({token.stem, weight});
    }
    if (!token.shares_meaning) {
      for (const Term sense : token.meaning->senses) {
        meaning.push_back({sense, weight * synonym_weight});
      }
      for (const Term topic : token.meaning->topics) {
        topics.push_back({topic, weight * topic_weight});
      }
    }
    add(std::move(meaning));
    add(std::move(topics), token.stem);
  }

  /// Saying a thing twice adds nothing, but two words on one topic do: their `source` differs.
  void add(Clause clause, Term source = 0) {
    std::erase_if(clause, [&](const Alternative& option) { return postings_.find(option.term).empty(); });
    if (!clause.empty() && seen_.insert(clause.front().term ^ source).second) {
      query_.clauses.push_back(std::move(clause));
    }
  }

  const Postings& postings_;
  const Speller& speller_;
  Analyzer analyzer_;
  std::unordered_set<Term> seen_;
  Query query_;
};

}  // namespace

Query parse_query(std::string_view text, const Postings& postings, const Speller& speller) {
  return QueryParser(postings, speller).parse(text);
}

}  // namespace weir::search
