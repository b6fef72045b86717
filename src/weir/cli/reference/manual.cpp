#include <string_view>

#include "weir/base/text.hpp"
#include "weir/cli/reference/reference.hpp"

namespace weir::cli {
namespace {

constexpr std::string_view opening = R"(.TH WEIR 1 "" "weir )" WEIR_VERSION R"(" "User Commands"
.nh
.ad l
.SH NAME
weir \- keep MCP tool results and definitions within a token budget
.SH SYNOPSIS
.B weir
.I COMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
.B weir
sits between an MCP host and its servers.
No reply crosses the token budget or the host's own cap, and whatever a reply
leaves out can be read back exactly with the tool
.BR read_result .
.PP
.B weir setup
puts it into the hosts on this machine.
To do that by hand, put
.B weir run \-\-
before a server's command.
.PP
Flags beat environment variables, which beat the configuration file.
.SH COMMANDS
)";

constexpr std::string_view closing = R"(.SH FILES
.TP
.I \(ti/.config/weir/weir.toml
The user's settings.
.B XDG_CONFIG_HOME
moves it.
.TP
.I \(ti/.local/state/weir/
Stored results, logins and backups, private to the user.
.B XDG_STATE_HOME
moves it.
.SH EXIT STATUS
0 on success, 1 when a check, a call or a change did not succeed, and 2 for any
other error.
.SH SEE ALSO
The full manual, in
.I share/doc/weir/
under the prefix where weir is installed.
)";

/// Text that stays text, even at the start of a line, and that can be copied to a shell.
std::string roff(std::string_view text) {
  std::string out = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    switch (c) {
      case '\\':
        out += "\\e";
        break;
      case '-':
        out += "\\-";
        break;
      case '\'':
        out += "\\(aq";
        break;
      default:
        out += c;
    }
  }
  return out;
}

std::string term(const Option& option) {
  std::string value = fmt::format("\\fI{}\\fR", roff(placeholder(option)));
  if (!option.name.starts_with('-')) {
    return value;
  }
  return fmt::format("\\fB{}\\fR{}", roff(option.name), takes_value(option) ? ' ' + value : "");
}

std::string entry(const Option& option) {
  std::string text = fmt::format(".TP\n{}\n{}.\n", term(option), roff(option.help));
  if (!option.choices.empty()) {
    text += fmt::format("One of: {}.\n", roff(join(option.choices, ", ")));
  }
  if (!option.variable.empty()) {
    text += fmt::format("Variable: \\fB{}\\fR.\n", option.variable);
  }
  return text;
}

std::string section(const Usage& command) {
  std::string synopsis = command.flags.empty() ? "" : " [\\fIOPTIONS\\fR]";
  std::string entries;
  for (const Option& option : command.positionals) {
    const std::string word = term(option) + (repeats(option) ? "..." : "");
    synopsis += option.required ? ' ' + word : fmt::format(" [{}]", word);
    entries += entry(option);
  }
  for (const Option& option : command.flags) {
    entries += entry(option);
  }
  if (command.after_dashes) {
    synopsis += fmt::format(" [\\-\\- {}]", term(*command.after_dashes));
    entries += entry(*command.after_dashes);
  }
  return fmt::format(".SS {0}\n\\fBweir {0}\\fR{1}\n.PP\n{2}.\n{3}", command.name, synopsis,
                     roff(command.summary), entries);
}

}  // namespace

std::string manual_page(const Usages& commands) {
  std::string page(opening);
  for (const Usage& command : commands) {
    page += section(command);
  }
  return page.append(closing);
}

}  // namespace weir::cli
