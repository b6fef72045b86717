// One query on one result, narrowed by its path: what every kind of answer starts from.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "weir/base/result.hpp"
#include "weir/results/read/outline.hpp"
#include "weir/results/read/query.hpp"
#include "weir/results/source/source.hpp"

namespace weir::results {

/// Another result of the same caller, for joins and comparisons.
using FindResult = std::function<Result<std::shared_ptr<const Source>>(std::string_view id)>;

struct Scope {
  const Source& source;
  const Query& query;
  std::shared_ptr<const Subject> subject;

  static Result<Scope> of(const Source& source, const Query& query);

  bool is_whole() const { return query.path.empty(); }
  /// The path `.` asks for an object itself, rather than the list in it.
  bool is_document() const;
  /// Of a document that is nearly all one text.
  std::optional<InnerText> inner_text() const;
  /// With that text as its subject.
  Scope narrowed_to(const InnerText& inner) const;
  /// The path that the paths in an answer start with.
  std::string_view base_path() const;
  bool is_file() const { return source.origin.role == Origin::Role::file; }
};

}  // namespace weir::results
