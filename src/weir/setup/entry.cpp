#include "weir/setup/entry.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"

namespace weir::setup {
namespace {

constexpr std::string_view mask = "****";

/// What looks like a key is masked wherever it stands: a long run of letters and digits.
std::string without_keys(std::string_view word) {
  static const RE2 run(R"(([A-Za-z0-9_+-]{16,}))");
  static const RE2 random_part(R"([A-Za-z]\d+[A-Za-z]+\d|[A-Za-z0-9]{24}|\d{8})");
  std::string shown(word);
  re2::StringPiece rest(word);
  for (std::string candidate; RE2::FindAndConsume(&rest, run, &candidate);) {
    if (RE2::PartialMatch(candidate, random_part)) {
      shown.replace(shown.find(candidate), candidate.size(), mask);
    }
  }
  return shown;
}

}  // namespace

std::string masked(const std::string& word, const std::string& previous) {
  static const std::string secret_name =
      R"((?i)(?:key|token|secret|pass|pwd|auth|credential|cookie|bearer|\bpat\b)[\w-]*)";
  static const RE2 secret_flag("^-.*" + secret_name + "$|^-[pk]$");
  static const RE2 secret_value("(" + secret_name + R"(\\?["']?[=: ] *)(?s:.+))");
  static const RE2 login(R"(://[^/ ]*@)");
  // Some database drivers and `curl -u` take a login with no scheme.
  static const RE2 bare_login(R"(((?:^|[ =])[\w.-]+:)[^/ @]+@)");
  static const RE2 user_and_password(R"(^([^:]+:).+)");
  static const RE2 query(R"((://[^?# ]*[?#])\S+)");
  static const RE2 variable(R"(^([A-Z][A-Z0-9_]*=)(?s:.+))");
  if (RE2::PartialMatch(previous, secret_flag) && !word.starts_with("--")) {
    return std::string(mask);
  }
  std::string shown = word;
  RE2::GlobalReplace(&shown, login, "://****@");
  RE2::GlobalReplace(&shown, bare_login, "\\1****@");
  if (is_one_of(previous, {"-u", "--user"})) {
    RE2::Replace(&shown, user_and_password, "\\1****");
  }
  for (const RE2* kept_then_secret : {&query, &variable, &secret_value}) {
    RE2::GlobalReplace(&shown, *kept_then_secret, "\\1****");
  }
  return without_keys(shown);
}

json::Value endpoint_of(json::Value entry) {
  return entry["transport"].is_object() ? entry["transport"] : entry;
}

std::vector<std::string> command_of(json::Value entry) {
  const json::Value command = endpoint_of(entry)["command"];
  if (!command.is_string() && !command.is_array()) {
    return {};
  }
  std::vector<std::string> words(command.is_string() ? 1 : 0, command.string());
  for (const json::Value word : command.is_array() ? command : endpoint_of(entry)["args"]) {
    words.push_back(word.is_string() ? word.string() : std::string(word.raw()));
  }
  return words;
}

json::Value url_of(json::Value entry) {
  entry = endpoint_of(entry);
  for (const std::string_view key : {"httpUrl", "serverUrl", "url"}) {
    if (entry[key].is_string() && !entry["command"]) {
      return entry[key];
    }
  }
  return {};
}

bool is_disabled(json::Value entry) {
  return entry["disabled"].is_true() || entry["enabled"].is_false();
}

std::optional<Wrapper> wrapper_of(json::Value entry) {
  const std::vector<std::string> words = command_of(entry);
  if (words.size() < 2 || words[1] != "run") {
    return std::nullopt;
  }
  Wrapper wrapper;
  const auto dashes = std::ranges::find(words, "--");
  const auto config = std::find(words.begin(), dashes, "--config");
  if (words.end() - dashes > 1) {
    wrapper.command_at = dashes + 1 - words.begin();
    wrapper.by_setup = words[0].starts_with('/') && words[2] == keep_names_flag;
  } else if (dashes - config > 1 && contains(config[1], "/weir" + std::string(servers_folder))) {
    wrapper.servers_file = config[1];
    wrapper.by_setup = true;
  }
  const bool is_weir = words[0] == "weir" || words[0].ends_with("/weir");
  return is_weir || wrapper.by_setup ? std::optional(wrapper) : std::nullopt;
}

std::string describe(json::Value entry) {
  const std::vector<std::string> words =
      url_of(entry) ? std::vector{url_of(entry).string()} : command_of(entry);
  const auto wrapper = wrapper_of(entry);
  // What setup wrote holds no secret.
  const std::size_t own =
      !wrapper || !wrapper->by_setup ? 0 : (wrapper->command_at > 0 ? wrapper->command_at : words.size());
  std::vector<std::string> shown;
  shown.reserve(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    shown.push_back(i < own ? words[i] : masked(words[i], i > 0 ? words[i - 1] : ""));
  }
  return utf8::printable(join(shown, " "));
}

}  // namespace weir::setup
