// The installed program with its manual and completions, and the packages.
import assert from "node:assert/strict";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { environment, scratch, scratchFile } from "../e2e/support/weir.mjs";
import { build, install, run } from "./installed.mjs";

const prefix = install("program");
const share = (name) => join(prefix, "share", name);
const help = (...words) => run(join(prefix, "bin/weir"), [...words, "--help"]);
const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/** Each command's flags, as the parser itself lists them. */
const flags = Object.fromEntries(
  found(help().split("Subcommands:")[1], /^ {2}([a-z]+) /gm).map((name) => [
    name,
    found(help(name), /^ {2}(--[a-z-]+)/gm),
  ]),
);

test("the manual page is valid, and has every command and flag", () => {
  const page = share("man/man1/weir.1.gz");
  assert.ok(flags.run.includes("--budget"));
  run("mandoc", ["-Tlint", "-Werror", page]);
  const sections = run("mandoc", ["-Thtml", page]).split('<h2 class="Ss"');
  for (const [name, own] of Object.entries(flags)) {
    const section = sections.find((text) => text.startsWith(` id="${name}"`));
    assert.deepEqual(found(section, /<dt.*?><b>(--[a-z-]+)/g), own, name);
  }
});

const inBash = `
  source "$0"
  compopt() { compgen -f -- "\${COMP_WORDS[-1]}"; } # Only readline can offer the default.
  read -ra COMP_WORDS <<< "$1"
  [[ $1 == *' ' ]] && COMP_WORDS+=('')
  COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
  _weir weir "\${COMP_WORDS[-1]}" "\${COMP_WORDS[-2]}"
  printf '%s\\n' "\${COMPREPLY[@]}"`;

// zsh completes only at a terminal. There, compadd is made to note what it is offered.
const zshSession = scratchFile(
  "session.zsh",
  `fpath=(${share("zsh/site-functions")} $fpath)
  autoload compinit && compinit -u -D
  compadd() {
    local -a offered
    [[ " $* " == *' -'[ADO]' '* ]] || builtin compadd -O offered "$@"
    print -rl -- $offered >> $HOME/offered
    builtin compadd "$@"
  }
  finish() { exit }
  comppostfuncs=(finish)`,
);
const inZsh = `
  zmodload zsh/zpty
  zpty shell zsh -f -i
  zpty -w shell "source $0"
  zpty -w -n shell "$1"$'\\t'
  zpty -r shell > /dev/null
  cat $HOME/offered`;

const shells = {
  bash: (line) => ["--norc", "-c", inBash, share("bash-completion/completions/weir"), line],
  fish: (line) => [
    "-c",
    "source $argv[1]; complete -C $argv[2]",
    share("fish/vendor_completions.d/weir.fish"),
    line,
  ],
  zsh: (line) => ["-f", "-c", inZsh, zshSession, line],
};

for (const [shell, argumentsFor] of Object.entries(shells)) {
  test(`${shell} completes commands, flags, choices and files`, () => {
    const cwd = scratch();
    writeFileSync(join(cwd, "notes.toml"), "");
    const complete = (line) => {
      const env = environment(scratch(), { PATH: `${prefix}/bin:${process.env.PATH}` });
      const output = run(shell, argumentsFor(line), { cwd, env, timeout: 120_000 });
      return [...new Set(found(output, /^(\S+)/gm))]
        .filter((word) => !/^--(help|version)$/.test(word))
        .sort();
    };
    assert.deepEqual(complete("weir "), Object.keys(flags).sort());
    for (const [name, own] of Object.entries(flags)) {
      assert.deepEqual(complete(`weir ${name} --`), own.toSorted(), name);
    }
    assert.deepEqual(complete("weir run --era "), ["legacy", "modern"]);
    assert.deepEqual(complete("weir store c"), ["clear"]);
    for (const line of ["weir count no", "weir run --config no", "weir run -- cat no"]) {
      assert.deepEqual(complete(line), ["notes.toml"], line);
    }
  });
}

test("the Debian packages and the tarball hold a program that runs", () => {
  const folder = scratch();
  run("cpack", ["--config", join(build, "CPackConfig.cmake"), "-B", folder]);
  const file = (pattern) =>
    join(
      folder,
      readdirSync(folder).find((name) => pattern.test(name)),
    );
  const [debian, tarball] = [scratch(), scratch()];
  for (const pattern of [/^weir_.*\.deb$/, /^libweir-dev_.*\.deb$/])
    run("dpkg-deb", ["-x", file(pattern), debian]);
  run("tar", ["-xf", file(/\.tar\.gz$/), "--strip-components=1", "-C", tarball]);

  const depends = run("dpkg-deb", ["-f", file(/^weir_.*\.deb$/), "Depends"]);
  for (const name of ["libc6", "libcurl4", "libsqlite3-0"])
    assert.ok(depends.includes(`${name} (>=`), depends);
  assert.ok(existsSync(join(debian, "usr/share/zsh/vendor-completions/_weir")));
  for (const root of [join(debian, "usr"), tarball]) {
    assert.equal(run(join(root, "bin/weir"), ["count", "-"], { input: "hello world" }), "2\n");
    assert.ok(existsSync(join(root, "lib/cmake/weir/weir-config.cmake")));
  }
});
