// Variables in a server's entry, in each spelling that a host uses.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/config/config.hpp"
#include "weir/config/file.hpp"

namespace weir::config {

/// A spelling that is not a host's own is ordinary text there: a password may hold a `$`.
enum class Spelling {
  /// `${V}`, `${V:-default}`, `${env:V}`, `${file:PATH}`, `${input:ID}`, `${userHome}`, `${workspaceFolder}`
  common,
  /// Those and `$V`, as in Gemini CLI.
  bare_too,
  /// `{env:V}` and `{file:PATH}`, as in opencode.
  braces,
};

/// Whatever some host may expand in the text, as written: `${input:key}`, `{env:V}`, `$V`.
std::vector<std::string> references_in(std::string_view text);

/// The variable through which a host passes on its own expansion of a reference. If set, it is the value.
std::string variable_for(std::string_view reference);

Result<std::string> expand(std::string_view text, Spelling spelling, const File& file);

/// Expands every text of the entry. A failure becomes the server's `problem`.
void expand(Server& server, Spelling spelling, const File& file);

}  // namespace weir::config
