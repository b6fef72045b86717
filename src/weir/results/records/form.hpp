// What a field's values look like, judged by its samples.
#pragma once

#include <cstddef>

#include "weir/results/records/roles.hpp"
#include "weir/results/records/shape.hpp"

namespace weir::results::records {

enum class Form {
  boolean,
  number,
  moment,  // A date, or a number that could count seconds since 1970.
  url,
  opaque,  // A hash, a UUID or the like.
  word,    // Any other string without spaces.
  prose,
  container,
};

/// The commonest form among the samples.
Form form_of(const Node& node);

/// A name may say one thing and the values another; then the values are right.
Meaning reconcile(Meaning named, Form form, const Node& node);

/// Whether no two samples are equal.
bool looks_unique(const Node& node);

/// Whether the samples say that `part` only repeats `whole`, or some of its text.
bool looks_repeated(const Node& part, const Node& whole);

/// Whether two dates mostly fall in the same hour.
bool looks_simultaneous(const Node& a, const Node& b);

/// Whether all the samples are one value, as when nearly every record has a default.
bool looks_uniform(const Node& node);

/// Roughly the tokens of a value of this form and size.
double tokens_of(Form form, std::size_t bytes);

}  // namespace weir::results::records
