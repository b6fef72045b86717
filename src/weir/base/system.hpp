// Files, folders, variables and randomness: what differs between operating systems.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "weir/base/result.hpp"

namespace weir {

/// Unset and empty are alike.
std::optional<std::string> environment_variable(const std::string& name);

/// The absolute path of the running program.
std::string executable_path();

std::string home_folder();
/// weir's own XDG folders. They may not exist yet.
std::string config_folder();
std::string state_folder();

/// Creates the folder and its parents, readable by this user alone.
Result<> make_private_folder(const std::string& path);

/// `-` is standard input.
Result<std::string> read_file(const std::string& path);

/// Replaces the file atomically and durably, through any symbolic link. An existing file keeps its
/// permissions; a new one is private to the user.
Result<> write_file(const std::string& path, std::string_view content);

/// Writes to standard error. If nobody reads it, the text is dropped rather than block the caller.
void write_diagnostics(std::string_view text);

/// Allows as many open files and sockets as the system will.
void raise_descriptor_limit();

/// Unguessable lower-case letters and digits, five bits each.
std::string random_id(std::size_t length);

}  // namespace weir
