#include "weir/config/variables.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "weir/base/hash.hpp"
#include "weir/base/system.hpp"
#include "weir/base/text.hpp"

namespace weir::config {
namespace {

std::size_t name_length(std::string_view text) {
  const auto* end = std::ranges::find_if(text, [](char c) { return !is_alnum(c) && c != '_'; });
  return text.empty() || is_digit(text.front()) ? 0 : end - text.begin();
}

std::string workspace_folder(const File& file) {
  const auto folder = std::filesystem::absolute(file.path()).parent_path();
  return folder.filename().string().starts_with('.') ? folder.parent_path() : folder;
}

/// VS Code prompts for an input; weir has nobody to ask.
Result<std::string> input(std::string_view id) {
  std::string variable = "WEIR_INPUT_";
  for (const char c : id) {
    variable += is_alnum(c) ? static_cast<char>(std::toupper(c)) : '_';
  }
  const auto value = environment_variable(variable);
  return value ? Result<std::string>(*value) : fail("it needs the input '{}'; set {}", id, variable);
}

/// What stands between the braces. Nothing if it is no reference at all.
std::optional<Result<std::string>> look_up(std::string_view reference, const File& file) {
  const std::string name(reference.substr(0, name_length(reference)));
  const std::string_view rest = reference.substr(name.size());
  if (name.empty() || !(rest.empty() || rest.starts_with(':'))) {
    return std::nullopt;
  }
  if (rest.starts_with(":-")) {
    return environment_variable(name).value_or(std::string(rest.substr(2)));
  }
  if (rest.empty()) {
    if (name == "userHome" || name == "workspaceFolder") {
      return name == "userHome" ? home_folder() : workspace_folder(file);
    }
    const auto value = environment_variable(name);
    return value ? Result<std::string>(*value) : fail("the variable {} is not set", name);
  }
  const std::string argument(rest.substr(1));
  if (name == "env") {
    return environment_variable(argument).value_or("");
  }
  if (name == "file") {
    return read_file(file.resolve(argument)).map([](const std::string& text) {
      return std::string(trim(text));
    });
  }
  return name == "input" ? std::optional(input(argument)) : std::nullopt;
}

/// The reference that `text` starts with, and its length in `text`; 0 if there is none.
std::pair<std::string_view, std::size_t> leading_reference(std::string_view text, Spelling spelling) {
  const bool opens = spelling == Spelling::braces ? text.starts_with("{env:") || text.starts_with("{file:")
                                                  : text.starts_with("${");
  if (const auto close = opens ? text.find('}') : std::string_view::npos; close != std::string_view::npos) {
    return {text.substr(0, close).substr(text.find('{') + 1), close + 1};
  }
  if (spelling == Spelling::bare_too && text.starts_with('$')) {
    const std::string_view name = text.substr(1, name_length(text.substr(1)));
    return {name, environment_variable(std::string(name)) ? name.size() + 1 : 0};
  }
  return {};
}

/// The reference in any spelling that `text` starts with, as written; empty if there is none.
std::string_view written_reference(std::string_view text) {
  const std::size_t bare = text.starts_with('$') ? name_length(text.substr(1)) : 0;
  return text.substr(0,
                     std::max({leading_reference(text, Spelling::common).second,
                               leading_reference(text, Spelling::braces).second, bare > 0 ? bare + 1 : 0}));
}

std::vector<std::string*> texts_of(transport::Command& command) {
  std::vector<std::string*> texts = {&command.folder};
  for (std::string& argument : command.arguments) {
    texts.push_back(&argument);
  }
  for (auto& [name, value] : command.environment) {
    texts.push_back(&value);
  }
  return texts;
}

std::vector<std::string*> texts_of(transport::Remote& remote) {
  std::vector texts = {&remote.url, &remote.proxy, &remote.ca_file, &remote.oauth.client_id,
                       &remote.oauth.client_secret};
  for (auto& [name, value] : remote.headers) {
    texts.push_back(&value);
  }
  return texts;
}

}  // namespace

std::vector<std::string> references_in(std::string_view text) {
  std::vector<std::string> references;
  while (!text.empty()) {
    const std::string_view reference = written_reference(text);
    if (!reference.empty()) {
      references.emplace_back(reference);
    }
    text.remove_prefix(std::max<std::size_t>(reference.size(), 1));
  }
  return references;
}

std::string variable_for(std::string_view reference) {
  // A default may be a secret, and has no place in a name.
  std::string name = join(identifier_words(reference.substr(0, reference.find(":-"))), "_");
  std::erase_if(name, [](char c) { return !is_alnum(c) && c != '_'; });
  std::ranges::transform(name, name.begin(), [](char c) { return static_cast<char>(std::toupper(c)); });
  return fmt::format("WEIR_HOST_{}_{:04X}", name, stable_hash(reference) & 0xFFFFU);
}

Result<std::string> expand(std::string_view text, Spelling spelling, const File& file) {
  std::string expanded;
  while (!text.empty()) {
    const std::string_view written = written_reference(text);
    // Empty is a value here.
    if (const char* given = written.empty() ? nullptr : std::getenv(variable_for(written).c_str())) {
      expanded += given;
      text.remove_prefix(written.size());
      continue;
    }
    const auto [reference, length] = leading_reference(text, spelling);
    const auto value = length > 0 ? look_up(reference, file) : std::nullopt;
    if (value && !*value) {
      return *value;
    }
    expanded += value ? **value : text.substr(0, 1);
    text.remove_prefix(value ? length : 1);
  }
  return expanded;
}

void expand(Server& server, Spelling spelling, const File& file) {
  for (std::string* text : std::visit([](auto& endpoint) { return texts_of(endpoint); }, server.endpoint)) {
    if (auto expanded = expand(*text, spelling, file)) {
      *text = *std::move(expanded);
    } else {
      server.problem = expanded.error().message;
    }
  }
}

}  // namespace weir::config
