#include "weir/catalog/lean/parameter.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "weir/base/text.hpp"
#include "weir/catalog/lean/choice.hpp"
#include "weir/catalog/lean/cues.hpp"
#include "weir/catalog/lean/filler.hpp"
#include "weir/catalog/lean/remarks.hpp"
#include "weir/catalog/lean/sentences.hpp"
#include "weir/catalog/schema/structure.hpp"

namespace weir::catalog {
namespace {

constexpr std::size_t longest_example = 200;

std::string_view without_preamble(std::string_view sentence, json::Value schema) {
  for (const std::string_view preamble : {"Optional: ",
                                          "Optional. ",
                                          "Optional ",
                                          "Will ",
                                          "Specifies ",
                                          "Indicates ",
                                          "Set to true to ",
                                          "If true, ",
                                          "When true, ",
                                          "If provided, ",
                                          "If specified, ",
                                          "Whether to ",
                                          "whether to ",
                                          "Set the ",
                                          "The ",
                                          "the ",
                                          "An ",
                                          "A ",
                                          "optional ",
                                          "可选："}) {
    if (sentence.starts_with(preamble)) {
      sentence.remove_prefix(preamble.size());
    }
  }
  for (const std::string_view preamble : {"list of ", "array of "}) {
    if (has_type(schema, "array") && equals_ignoring_case(sentence.substr(0, preamble.size()), preamble)) {
      sentence.remove_prefix(preamble.size());
    }
  }
  return sentence;
}

/// A parameter, and what a reader knows of it before its description.
class Known {
public:
  Known(std::string_view name, json::Value schema, const Words& context, Cut cut)
      : schema_(schema),
        choices_(schema["enum"] ? schema["enum"] : schema["items"]["enum"]),
        is_switch_(has_type(schema, "boolean")),
        cut_(cut),
        written_name_(name),
        name_(name),
        own_(words_of_schema(name, schema)),
        implied_(Words(context).add(own_)) {
    static const Words counts("limit top count max size per");
    static const Words counting("max number result item");
    if (name_.count_missing_from(counts) < name_.size() && !is_switch_) {
      implied_.add(counting);
    }
  }

  const Words& implied() const { return implied_; }
  bool has_choices() const { return !!choices_; }
  /// A switch or a choice has no form to get wrong.
  bool has_form() const { return !is_switch_ && !schema_["enum"]; }

  bool explains_a_choice(std::string_view sentence) const {
    return std::ranges::any_of(choices_, [sentence](json::Value choice) {
      return contains(sentence, choice.is_string() ? choice.escaped() : choice.raw());
    });
  }

  bool is_news(std::string_view sentence) const {
    const Words words(sentence);
    if (!words.is_within(implied_)) {
      return !only_spells_out(sentence, words);
    }
    // The tool's own description may have the words of a rule or of the values without stating these.
    return !words.is_within(own_) && (states_constraint(sentence) || (has_form() && lists_values(sentence)) ||
                                      is_long_chinese(sentence));
  }

  /// Whether a sentence after the first is of a kind that this cut keeps.
  bool matters(std::string_view sentence) const {
    if (cut_ == Cut::lean) {
      return is_technical(sentence) || explains_a_choice(sentence);
    }
    return states_hard_rule(sentence) || (has_form() && gives_form(sentence)) ||
           explains_a_choice(sentence) || names_default(sentence);
  }

  /// Whether the remark says all that the sentence does. A bare list is about the word before it, and alone
  /// would pass for this parameter's values.
  bool is_all_in(const Remarked& sentence) const {
    const auto& [clause, remark] = sentence;
    if (remark.empty() || is_news(clause) || !is_news(remark)) {
      return false;
    }
    const bool is_bare_list = contains(remark, ", ") && !gives_form(remark) && !states_constraint(remark);
    return !is_bare_list || Words(clause.substr(clause.rfind(' ') + 1)).is_within(name_);
  }

private:
  /// Its words are single characters, so that a longer phrase is implied by chance.
  static bool is_long_chinese(std::string_view sentence) {
    constexpr std::ptrdiff_t most_implied = 6;
    return std::ranges::count_if(sentence, [](unsigned char c) { return c >= 0xe4; }) > most_implied;
  }

  /// As `Defaults to true` does, where a longer sentence would tell what happens.
  static bool names_default(std::string_view sentence) {
    constexpr std::size_t longest = 32;
    return sentence.size() <= (sentence.starts_with("Default") ? 2 * longest : longest) &&
           states_default(sentence);
  }

  /// Whether it only spells out the name, with nothing on the form of a value.
  bool only_spells_out(std::string_view sentence, const Words& words) const {
    constexpr std::size_t most_further_words = 2;
    static const Words forms(
        "id key path url uri link sha hash code slug handle token email date time percent");
    const bool names_form = std::ranges::any_of(
        words, [this](search::Term word) { return forms.has(word) && !implied_.has(word); });
    // `or` brings a second form, and `in` a unit. Choices speak for themselves.
    if ((has_form() && (names_form || contains(sentence, " or "))) || !(is_glossed(words) || choices_)) {
      return false;
    }
    const bool is_brief = words.count_missing_from(implied_) <= most_further_words;
    if (cut_ == Cut::lean) {
      const bool has_unit =
          contains(sentence, " in ") || sentence.find_first_of("(/,:") != std::string_view::npos;
      return is_brief && !(has_form() && has_unit) && !is_technical(sentence);
    }
    if (negates(sentence) && !negates(join(identifier_words(written_name_), " "))) {
      return false;
    }
    if (choices_ && is_brief) {
      return !states_hard_rule(sentence) && !states_default(sentence);
    }
    // `includeLogs` says what true means, but `all` does not.
    return (is_brief || !is_switch_ || name_.size() > 1) && !matters(sentence) &&
           !(has_form() && gives_unit_or_form(sentence));
  }

  /// A compound name says enough for a terse cut if half of it turns up.
  bool is_glossed(const Words& words) const {
    static const Words counts("limit top count");
    const std::size_t missing = name_.count_missing_from(words);
    return missing == 0 || name_.is_within(counts) || (cut_ == Cut::terse && 2 * missing <= name_.size());
  }

  json::Value schema_;
  json::Value choices_;
  bool is_switch_;
  Cut cut_;
  std::string_view written_name_;
  Words name_;
  Words own_;
  Words implied_;
};

std::string shorten_parameter(std::string_view name, json::Value schema, const Words& context, Cut cut) {
  std::vector<Sentence> sentences = split_sentences(schema["description"].string());
  const Known known(name, schema, context, cut);
  for (Sentence& sentence : sentences) {
    sentence.text = without_idle_examples(without_restated_remarks(sentence.text, known.implied()), schema);
  }
  const auto opening = std::ranges::find_if(sentences, [&](const Sentence& sentence) {
    return &sentence == &sentences.back() || Words(sentence.text).size() > 0;
  });
  if (opening == sentences.end()) {
    return "";
  }
  opening->text = std::string(without_preamble(opening->text, schema));
  if (const Remarked parts = split_remark(opening->text); known.is_all_in(parts)) {
    opening->text = std::string(parts.remark) + (parts.remark.ends_with('.') ? "" : ".");
  }

  Choice choice(sentences);
  const auto first = static_cast<std::size_t>(opening - sentences.begin());
  if (known.is_news(opening->text)) {
    choice.keep_at(first);
  }
  bool has_example = !known.has_form();
  choice.keep([&](const Sentence& sentence, std::string_view heading) {
    const std::string& text = sentence.text;
    if (&sentence <= &*opening) {
      return false;
    }
    if (is_example(text) || is_example(heading)) {
      return warns(text) || (text.size() <= longest_example && !std::exchange(has_example, true));
    }
    const bool is_listed =
        sentence.heading && !sentence.leader && (sentence.heading == first || is_technical(heading));
    // Without an enum, the list is all that names the choices.
    return (is_listed && !known.has_choices()) || ((is_listed || known.matters(text)) && known.is_news(text));
  });
  std::vector<std::string> kept = choice.kept();
  std::ranges::transform(kept, kept.begin(), without_filler);
  return join_sentences(kept);
}

}  // namespace

Words context_for_parameters(Words own) {
  // None turns a meaning round, as `exclude` or `remove` would.
  static const Words everyday(
      "filter result option response output request apply contain associate belong store pass show display "
      "configure configuration setting control determine pagination can there each");
  return std::move(own.add(everyday));
}

std::string ParameterShortener::shorten(std::string_view name, json::Value schema, const Words& context,
                                        Cut cut) {
  constexpr std::size_t most_remembered = 8;
  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] = seen_.try_emplace(std::string(name).append(schema.raw()));
  auto& [words, results] = entry->second;
  if (is_new) {
    words = Words(schema["description"].string());
  }
  Words mentioned = words.shared_with(context);
  for (const Result& result : results) {
    if (result.cut == cut && std::ranges::equal(result.context, mentioned)) {
      return result.text;
    }
  }
  std::string text = shorten_parameter(name, schema, mentioned, cut);
  if (results.size() < most_remembered) {
    results.push_back({std::move(mentioned), cut, text});
  }
  return text;
}

}  // namespace weir::catalog
