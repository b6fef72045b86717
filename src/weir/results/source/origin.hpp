// How a result came about. It is stored with the original, so that any process shows the same views of it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "weir/base/result.hpp"
#include "weir/results/call.hpp"
#include "weir/results/source/blocks.hpp"
#include "weir/store/store.hpp"

namespace weir::results {

/// Of a result that joins several of the server's pages.
struct Followed {
  /// It has every record, from the server's first page to its last.
  bool complete = false;
  /// As `records::Upstream` has them.
  std::string next_arguments;
};

struct Origin {
  enum class Role {
    result,
    /// A model may edit it and write it back.
    file,
    error,
    /// Meant to be read in order: a prompt.
    instructions,
    /// weir's own lines.
    report,
  };

  /// Its caller, budget and view are not stored, save for the probed limit.
  Call call;
  Role role = Role::result;
  /// Of the message that the original is; null when the original is a text.
  const Layout* layout = nullptr;
  std::optional<Followed> followed;

  store::Label label() const;
  static Result<Origin> from(const store::Label& label);
};

/// Whether a call has a path or a URI among its arguments.
bool names_a_file(json::Value arguments);

}  // namespace weir::results
