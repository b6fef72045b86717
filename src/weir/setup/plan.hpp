// What setting up, or undoing it, would do to one host's file. Nothing is written until `apply`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "weir/setup/install.hpp"

namespace weir::setup {

class Plan {
public:
  static Result<Plan> to_set_up(const HostFile& file, const Options& options);
  /// Restores the bytes from before setup if nobody has edited the files since; else takes out weir's part.
  static Result<Plan> to_undo(const HostFile& file, const Places& places);

  bool changes_anything() const;
  /// The entries that go and come, then the notes: for a terminal, and with secrets masked.
  const std::vector<std::string>& lines() const { return lines_; }

  Result<> apply() const;

private:
  Plan(const HostFile& file, const Places& places);
  /// Fails if an edit has left a file invalid.
  Result<Plan> finish(json::Value before, const std::vector<std::string>& notes) &&;

  HostFile file_;
  /// Private; holds the backups and the record of the last setup.
  std::string folder_;
  Draft draft_;
  /// The file without weir. Nothing for an undo.
  std::optional<std::string> original_;
  std::vector<std::string> lines_;
};

/// The hosts' files, and those of other projects that setup has changed.
std::vector<HostFile> find_files_to_undo(const Places& places, const std::vector<std::string>& hosts);

std::string backups_folder(const Places& places);

}  // namespace weir::setup
