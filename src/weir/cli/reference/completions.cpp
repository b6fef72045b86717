#include <string_view>

#include "weir/base/text.hpp"
#include "weir/cli/reference/reference.hpp"

namespace weir::cli {
namespace {

std::string backslashed(std::string_view text, std::string_view special) {
  std::string out;
  for (const char c : text) {
    out += special.find(c) == std::string_view::npos ? std::string{c} : std::string{'\\', c};
  }
  return out;
}

std::string bash_offer(const Option& option) {
  if (takes_path(option)) {
    return "compopt -o default";
  }
  return option.choices.empty() ? ":" : fmt::format("offer+=' {}'", join(option.choices, " "));
}

std::string bash_case(const Usage& command) {
  std::string text = fmt::format("    {})\n      case $previous in\n", command.name);
  std::string flags;
  for (const Option& option : command.flags) {
    flags += option.name + ' ';
    if (takes_value(option)) {
      text += fmt::format("        {}) {} ;;\n", option.name, bash_offer(option));
    }
  }
  text += fmt::format("        *)\n          [[ $word == -* ]] && offer='{}--help'\n", flags);
  for (const Option& option : command.positionals) {
    text += fmt::format("          {}\n", bash_offer(option));
  }
  return text + "          ;;\n      esac\n      ;;\n";
}

/// The `:message:action` of a specification for `_arguments`.
std::string zsh_value(const Option& option) {
  const std::string other = takes_path(option) ? "_files" : " ";
  return fmt::format(":{}:{}", backslashed(placeholder(option), ":"),
                     option.choices.empty() ? other : '(' + join(option.choices, " ") + ')');
}

std::string zsh_case(const Usage& command) {
  std::vector<std::string> specifications = {"'--help[Print help]'"};
  for (const Option& option : command.flags) {
    const bool has_value = takes_value(option);
    specifications.push_back(
        shell_word(fmt::format("{}{}{}[{}]{}", repeats(option) ? "*" : "", option.name, has_value ? "=" : "",
                               backslashed(option.help, "[]\\"), has_value ? zsh_value(option) : "")));
  }
  for (const Option& option : command.positionals) {
    specifications.push_back(shell_word((repeats(option) ? "*" : "") + zsh_value(option)));
  }
  return fmt::format("  {})\n    _arguments \\\n      {}\n    ;;\n", command.name,
                     join(specifications, " \\\n      "));
}

std::string fish_word(std::string_view text) {
  return '\'' + backslashed(text, "'\\") + '\'';
}

std::string fish_values(const Option& option) {
  if (takes_path(option)) {
    return " -F";
  }
  return option.choices.empty() ? "" : " -a " + fish_word(join(option.choices, " "));
}

}  // namespace

std::string bash_completions(const Usages& commands) {
  std::string names;
  std::string cases;
  for (const Usage& command : commands) {
    names += command.name + ' ';
    cases += bash_case(command);
  }
  return fmt::format(R"sh(_weir() {{
  local word=$2 previous=$3 offer= i
  for ((i = 2; i < COMP_CWORD; i++)); do
    if [[ ${{COMP_WORDS[i]}} == -- ]]; then
      compopt -o default
      ((i + 1 == COMP_CWORD)) && mapfile -t COMPREPLY < <(compgen -c -- "$word")
      return 0
    fi
  done
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  ((COMP_CWORD == 1)) && offer='{}--help --version'
  ((COMP_CWORD > 1)) && case ${{COMP_WORDS[1]}} in
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$offer" -- "$word")
}}
complete -F _weir weir
)sh",
                     names, cases);
}

std::string zsh_completions(const Usages& commands) {
  std::string names;
  std::string cases;
  for (const Usage& command : commands) {
    names += fmt::format("    {}\n", shell_word(command.name + ':' + command.summary));
    cases += zsh_case(command);
  }
  return fmt::format(R"sh(#compdef weir

if ((CURRENT == 2)); then
  local -a subcommands=(
{}  )
  _describe command subcommands
  return
fi

local dashes=${{words[(i)--]}}
if ((dashes < CURRENT)); then
  shift dashes words
  ((CURRENT -= dashes))
  _normal
  return
fi

shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                     names, cases);
}

std::string fish_completions(const Usages& commands) {
  std::string text = R"sh(function __weir_is_in
    set -l words (commandline -opc)
    test "$words[2]" = $argv[1]; and not contains -- -- $words
end

complete -c weir -n 'not contains -- -- (commandline -opc)' -f
complete -c weir -l help -d 'Print help'
)sh";
  for (const Usage& command : commands) {
    text += fmt::format("\ncomplete -c weir -n __fish_use_subcommand -a {} -d {}\n", command.name,
                        fish_word(command.summary));
    const std::string start = fmt::format("complete -c weir -n '__weir_is_in {}'", command.name);
    for (const Option& option : command.flags) {
      const std::string_view value = takes_path(option) ? " -r" : " -x";
      text += fmt::format("{} -l {}{}{} -d {}\n", start, option.name.substr(2),
                          takes_value(option) ? value : "", fish_values(option), fish_word(option.help));
    }
    for (const Option& option : command.positionals) {
      if (const std::string values = fish_values(option); !values.empty()) {
        text += start + values + '\n';
      }
    }
  }
  return text;
}

}  // namespace weir::cli
