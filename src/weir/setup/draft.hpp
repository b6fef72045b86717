// Edits in memory to one host's file and to the files of servers that belong to it.
#pragma once

#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/config/file.hpp"
#include "weir/setup/editor.hpp"

namespace weir::setup {

/// The one table in a file of servers.
inline Path moved_table() {
  return {"mcpServers"};
}

class Draft {
public:
  struct Page {
    /// As it is on disk; nothing if it is not there.
    std::optional<std::string> before;
    /// Nothing once it is deleted.
    std::optional<Editor> editor;

    std::optional<std::string> after() const { return editor ? std::optional(editor->text()) : std::nullopt; }
  };

  /// The file as it stands now, read on first use. The value lasts as long as the draft, and later edits do
  /// not change it. This is also the check that edits have left the file valid.
  Result<json::Value> parse(const std::string& path);
  /// The file must have been parsed or written.
  Editor& edit(const std::string& path) { return pages_.at(path).editor.value(); }
  /// Replaces or deletes the whole file.
  void write(const std::string& path, std::optional<std::string> text);

  const std::map<std::string, Page>& pages() const { return pages_; }

  /// Fails without writing if any file has changed on disk. Each is first copied into `backups`. The host's
  /// file is written after the files that it will name, and before those that it named are deleted.
  Result<> commit(const std::string& host_path, const std::string& backups) const;

private:
  Page& open(const std::string& path);

  std::map<std::string, Page> pages_;
  std::list<config::File> parsed_;
};

/// Nothing if it cannot be read.
std::optional<std::string> content_of(const std::string& path);

}  // namespace weir::setup
