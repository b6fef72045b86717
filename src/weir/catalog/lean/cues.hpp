// What a sentence of a description is for, judged by its wording in English or Chinese.
#pragma once

#include <string_view>

namespace weir::catalog {

bool warns(std::string_view sentence);

/// It warns of loss, cost or exposure, and does not merely ask for attention.
bool warns_of_harm(std::string_view sentence);

/// It opens as an advertisement does.
bool praises(std::string_view sentence);

/// A rule, a limit or a warning.
bool states_constraint(std::string_view sentence);

/// A constraint that a call fails or does harm by breaking, as advice is not.
bool states_hard_rule(std::string_view sentence);

/// When to use the tool, or what else it can do.
bool states_use(std::string_view sentence);

/// What happens when a parameter is left out.
bool states_default(std::string_view sentence);

/// It turns a meaning round, as `exclude` does.
bool negates(std::string_view sentence);

/// How a value is written: its unit, its format, its choices or a sample.
bool gives_form(std::string_view sentence);

/// The same, for a parameter's first sentence, where `in cubits` is a unit whatever the word.
bool gives_unit_or_form(std::string_view sentence);

/// As `Size (small or large)` and `s - small; l - large` do.
bool lists_values(std::string_view sentence);

/// It gives a caller something to act on: a constraint, a default, a case, a literal, or how to write or get
/// a value.
bool is_technical(std::string_view sentence);

/// It opens as an example does.
bool is_example(std::string_view sentence);

/// A heading over what comes back, or what may go wrong, which the call itself will show.
bool introduces_output(std::string_view heading);

}  // namespace weir::catalog
