#include <algorithm>
#include <filesystem>

#include "weir/audit/doctor.hpp"
#include "weir/base/table.hpp"
#include "weir/base/text.hpp"
#include "weir/setup/entry.hpp"

namespace weir::audit {
namespace {

using enum Check::Verdict;

constexpr std::size_t shown_lines = 8;
/// Of the hosts that were measured, the least patient waits this long for a start.
constexpr std::chrono::seconds slow_start{25};

struct Diagnosis {
  std::string problem;
  std::string fix;
  Check::Verdict verdict = failed;
};

bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](std::string_view phrase) { return contains(text, phrase); });
}

std::string command_line(const transport::Command& command) {
  std::vector<std::string> words;
  for (std::string previous; const std::string& word : command.arguments) {
    words.push_back(shell_word(setup::masked(word, previous)));
    previous = word;
  }
  return join(words, " ");
}

Diagnosis of_entry(std::string_view problem) {
  if (problem.starts_with("the variable")) {
    return {"unset_variable",
            "Set it where the host starts, such as in your shell's profile, and restart the host."};
  }
  if (problem.starts_with("it needs the input")) {
    return {"needs_input", "The host asks you for it. To check the server from here, set that variable.",
            unsure};
  }
  if (contains(problem, "/weir" + std::string(setup::servers_folder))) {
    return {"lost_servers",
            "weir setup moved servers to that file. Bring it back, or take the host's earlier file from "
            "weir's backups."};
  }
  return {"bad_entry", "Correct the entry, or the file that it names."};
}

Diagnosis of_start(const transport::Command& command) {
  std::error_code missing;
  if (!command.folder.empty() && !std::filesystem::is_directory(command.folder, missing)) {
    return {"missing_folder", fmt::format("Create {}, or correct the entry's cwd.", command.folder)};
  }
  const std::string& program = command.arguments.front();
  if (const auto path = transport::locate(command);
      path && std::filesystem::exists(std::filesystem::path(command.folder) / *path, missing)) {
    return {"not_executable",
            "Make it executable (chmod +x) and check its #! line, or name its interpreter as the command."};
  }
  return {"missing_command", contains(program, " ") && !program.starts_with('/')
                                 ? "The command is one program; put the words after it in args."
                                 : fmt::format("Install {}, or give its full path as the command.", program)};
}

Diagnosis of_local(const SurveyedServer& server, const transport::Command& command, std::string_view cause) {
  if (cause.starts_with("cannot start")) {
    return of_start(command);
  }
  if (server.timed_out) {
    return {"no_answer",
            "A first start may be downloading: try again, or with a longer --timeout. If it still hangs, it "
            "may be waiting for a login, or not be set to speak MCP on stdio. Try:\n" +
                command_line(command)};
  }
  if (mentions(cause, {"exited with", "killed by", "closed its output"})) {
    return {"exited",
            "Run it yourself, with its entry's variables, until it stays up:\n" + command_line(command)};
  }
  return {"bad_reply", "Update the server, or report this to its author."};
}

Diagnosis of_remote(const SurveyedServer& server, std::string_view cause) {
  constexpr std::string_view asks = "ask the user to run: ";
  if (const auto at = cause.find(asks); at != std::string_view::npos) {
    const std::string login = "run:\n" + std::string(cause.substr(at + asks.size()));
    const auto& uses = server.target.uses;
    return uses.empty() || std::ranges::any_of(uses, &Use::behind_weir)
               ? Diagnosis{"needs_login", "Log in; " + login}
               : Diagnosis{"needs_login",
                           "The host may hold a login of its own. To check the server from here, " + login,
                           unsure};
  }
  if (server.timed_out) {
    return {"no_answer", "Check the network and any proxy, or try a longer --timeout."};
  }
  if (mentions(cause, {"HTTP 401", "HTTP 403"})) {
    return {"refused_credentials",
            "Renew the token in the entry's headers, and check what it is allowed to do."};
  }
  if (mentions(cause, {"HTTP 5", "HTTP 429"})) {
    return {"server_error", "The server is in trouble or busy: try again later."};
  }
  const bool is_unsent = cause.starts_with("the request to");
  const std::string_view reason = is_unsent ? cause.substr(cause.find(" failed: ")) : "";
  if (mentions(reason, {"SSL", "TLS", "certificate"})) {
    return {"tls",
            "Check the URL's scheme and name. If your own authority signed its certificate, add that to the "
            "system's, or set ca_file in weir.toml."};
  }
  if (is_unsent) {
    return {"unreachable",
            "Check the URL's host and port, that the server is running, and any proxy variables."};
  }
  return {"not_mcp", "Check the URL: an MCP endpoint's path often ends in /mcp or /sse."};
}

std::vector<std::string> last_lines(std::string_view noise) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(noise, '\n')) {
    if (!trim(line).empty()) {
      lines.emplace_back(line.substr(0, line.find_last_not_of(" \r") + 1));
    }
  }
  // A stack trace would crowd out the error above it.
  if (lines.size() > shown_lines) {
    std::erase_if(lines, [](const std::string& line) { return line.starts_with("    at "); });
  }
  lines.erase(lines.begin(), lines.end() - static_cast<std::ptrdiff_t>(std::min(lines.size(), shown_lines)));
  return lines;
}

std::string users_of(const SurveyedServer& server) {
  std::vector<std::string> users;
  for (const Use& use : server.target.uses) {
    if (!use.host.empty()) {
      users.push_back(use.name == server.name ? use.host : fmt::format("{} as {}", use.host, use.name));
    }
  }
  return join(users, ", ");
}

Check of_working(Check check, const SurveyedServer& server) {
  check.finding = fmt::format("{} in {:.1f} s", counted(server.tools.root().size(), "tool"),
                              std::chrono::duration<double>(server.time_to_list).count());
  if (!server.notes.empty()) {
    check.verdict = unsure;
    check.problem = "bad_reply";
    check.finding += "; " + join(server.notes, "; ");
    check.fix = "Update the server, or report this to its author.";
  } else if (server.time_to_list > slow_start) {
    check.verdict = unsure;
    check.problem = "slow_start";
    check.fix = "Some hosts give up sooner. Install the server, rather than download it at each start.";
  }
  return check;
}

}  // namespace

Check check_server(const SurveyedServer& server) {
  Check check{.kind = "server", .name = server.name, .place = users_of(server)};
  if (server.failure.empty()) {
    return of_working(std::move(check), server);
  }
  const config::Server& entry = server.target.server;
  const std::string_view cause = server.cause();
  const auto* command = std::get_if<transport::Command>(&entry.endpoint);
  Diagnosis diagnosis = !entry.problem.empty() ? of_entry(entry.problem)
                        : command != nullptr   ? of_local(server, *command, cause)
                                               : of_remote(server, cause);
  check.verdict = diagnosis.verdict;
  check.problem = std::move(diagnosis.problem);
  check.finding =
      cause.substr(0, std::min(cause.find("; ask the user"), cause.find("; check the credentials")));
  check.output = last_lines(server.noise);
  check.fix = std::move(diagnosis.fix);
  return check;
}

}  // namespace weir::audit
