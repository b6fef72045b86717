// Answers that are tables: a list by its chosen or named columns, and the rows of a query.
#pragma once

#include "weir/results/page/listing.hpp"
#include "weir/results/read/scope.hpp"
#include "weir/results/records/table.hpp"

namespace weir::results {

/// The columns that `fields` names, or else those that a reader is likely to want.
Result<records::Table> columns_for(const Scope& scope, const records::List& list);

/// The first view of a subject that has a list.
Answer answer_with_list(const Scope& scope);

Result<Answer> answer_fields(const Scope& scope);
Result<Answer> answer_sql(const Scope& scope, const FindResult& find);

}  // namespace weir::results
