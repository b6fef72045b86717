#include "weir/setup/plan.hpp"

#include <cstdlib>
#include <filesystem>

#include <gtest/gtest.h>

#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/config/variables.hpp"
#include "weir/setup/discover.hpp"
#include "weir/setup/entry.hpp"

namespace weir::setup {
namespace {

namespace fs = std::filesystem;

class SetupPlan : public testing::Test {
protected:
  SetupPlan() {
    // These would lead out of the scratch home.
    for (const char* name : {"XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME",
                             "COPILOT_HOME", "CLINE_MCP_SETTINGS_PATH"}) {
      unsetenv(name);
    }
  }
  void TearDown() override { fs::remove_all(home); }

  /// The last file put is the one under test.
  void put(const std::string& name, const std::string& text) {
    path = home + '/' + name;
    fs::create_directories(fs::path(path).parent_path());
    ASSERT_TRUE(write_file(path, text));
  }

  std::string text() const { return content_of(path).value(); }
  json::Value root() { return files.emplace_back(config::File::read(path).value()).root(); }

  void edit(std::string_view from, std::string_view to) const {
    std::string edited = text();
    ASSERT_TRUE(write_file(path, edited.replace(edited.find(from), from.size(), to)));
  }

  /// Each gives what was shown.
  std::string set_up() const {
    std::string shown;
    for (const HostFile& file : find_host_files(options.places)) {
      shown += carry_out(Plan::to_set_up(file, options));
      EXPECT_FALSE(Plan::to_set_up(file, options)->changes_anything()) << file.path;
    }
    return shown;
  }

  void undo() const {
    for (const HostFile& file : find_files_to_undo(options.places, {})) {
      carry_out(Plan::to_undo(file, options.places));
    }
  }

  static std::string carry_out(const Result<Plan>& plan) {
    if (!plan) {
      return plan.error().message;
    }
    EXPECT_TRUE(!plan->changes_anything() || plan->apply());
    return join(plan->lines(), "\n") + '\n';
  }

  /// Both ways back: from the record, and by reading a file that has been edited since.
  void expect_undone(const std::string& original) const {
    undo();
    EXPECT_EQ(text(), original);
    set_up();
    ASSERT_TRUE(write_file(path, text() + "\n"));
    undo();
    EXPECT_EQ(text(), original + "\n");
    EXPECT_TRUE(!fs::exists(home + "/weir/servers") || fs::is_empty(home + "/weir/servers"));
  }

  static std::string moved_text(json::Value entry) {
    return content_of(wrapper_of(entry)->servers_file).value();
  }

  std::string home = testing::TempDir() + "weir-setup-" + random_id(8);
  Options options = {.places = {home, home + "/project", home + "/weir", home + "/state"},
                     .program = "/bin/weir"};
  std::string path;
  std::list<config::File> files;
};

TEST_F(SetupPlan, WrapsInPlaceForAHostThatSearchesTools) {
  const std::string original = R"({
  "mcpServers": {
    "a": {"command": "${BIN:-kiln}", "args": ["-v"], "env": {"K": "${K}"}}
  },
  "projects": {"/p": {"mcpServers": {"b": {"command": "oven"}}}}
})";
  put(".claude.json", original);
  set_up();
  EXPECT_EQ(text(), R"({
  "mcpServers": {
    "a": {"command": "/bin/weir", "args": ["run", "--keep-names", "--", "${BIN:-kiln}", "-v"], "env": {"K": "${K}"}}
  },
  "projects": {"/p": {"mcpServers": {"b": {"command": "/bin/weir", "args": ["run", "--keep-names", "--", "oven"]}}}}
})");
  expect_undone(original);
}

TEST_F(SetupPlan, EditsTomlAndKeepsTheReadToolOnOffer) {
  const std::string original =
      "# mine\r\n[mcp_servers.a]\r\ncommand = 'C:\\kiln' # why\r\nargs = [\r\n  \"-v\", # loud\r\n]\r\n"
      "enabled_tools = [\"fire\"]\r\n[mcp_servers.off]\r\ncommand = \"x\"\r\nenabled = false\r\n";
  put(".codex/config.toml", original);
  set_up();
  EXPECT_EQ(text(),
            "# mine\r\n[mcp_servers.a]\r\ncommand = \"/bin/weir\" # why\r\nargs = [\r\n  \"run\",\r\n  "
            "\"--keep-names\",\r\n"
            "  \"--\",\r\n  'C:\\kiln',\r\n  \"-v\", # loud\r\n]\r\n"
            "enabled_tools = [\"fire\", \"read_result\"]\r\n[mcp_servers.off]\r\ncommand = \"x\"\r\nenabled "
            "= false\r\n");
  expect_undone(original);
}

TEST_F(SetupPlan, PutsServersBehindOneWeirWithTheirComments) {
  const std::string original = R"({
  "inputs": [{"id": "key"}],
  "servers": {
    // The first.
    "a": {"command": "kiln", "env": {"K": "${input:key}", "P": "hunter2"}}, // Hot.
    "login": {"type": "http", "url": "https://h.test/mcp"},
    "b": {"command": "oven"}
  }
})";
  put("project/.vscode/mcp.json", original);
  const std::string shown = set_up();
  EXPECT_TRUE(contains(shown, "login is left alone: the host may hold its login")) << shown;
  EXPECT_FALSE(contains(shown + text(), "hunter2"));
  const json::Value shared = root()["servers"]["weir-project"];
  EXPECT_EQ(root()["servers"].size(), 2);
  EXPECT_TRUE(shared["env"][config::variable_for("${input:key}")].is("${input:key}"));
  EXPECT_TRUE(contains(moved_text(shared), "// The first.\n    \"a\": {") &&
              contains(moved_text(shared), "// Hot."));
  EXPECT_EQ(fs::status(wrapper_of(shared)->servers_file).permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  expect_undone(original);
}

TEST_F(SetupPlan, TakesInALaterServerAndGivesItBack) {
  put(".cline/mcp.json", R"({"mcpServers": {"a": {"command": "kiln"}}})");
  set_up();
  edit(R"({"weir")", R"({"b": {"command": "oven", "args": ["${env:V}"]}, "weir")");
  set_up();
  EXPECT_EQ(root()["mcpServers"].size(), 1);
  EXPECT_TRUE(root()["mcpServers"]["weir"]["env"][config::variable_for("${env:V}")].is("${env:V}"));
  undo();
  EXPECT_EQ(root().compact(),
            R"({"mcpServers":{"b":{"command":"oven","args":["${env:V}"]},"a":{"command":"kiln"}}})");
}

TEST_F(SetupPlan, KeepsHeadersOffTheCommandLine) {
  const std::string original =
      "[mcp_servers.r]\nurl = \"https://h.test/mcp\"\nbearer_token_env_var = \"T\"\n"
      "http_headers = { \"X-Key\" = \"hunter2\" }\nrequired = true\n";
  put(".codex/config.toml", original);
  set_up();
  const json::Value entry = root()["mcp_servers"]["r"];
  EXPECT_FALSE(entry["url"] || contains(text(), "hunter2"));
  EXPECT_EQ(entry["env_vars"].compact(), R"(["T"])");
  EXPECT_TRUE(entry["required"].is_true() && contains(moved_text(entry), "hunter2"));
  expect_undone(original);
}

TEST_F(SetupPlan, KeepsApartWhatTheHostsRulesOrSettingsConcern) {
  put(".gemini/policies/p.toml", "[[rule]]\nmcpName = \"ruled\"\ndecision = \"deny\"\n");
  put(".gemini/settings.json", R"({"tools": {"exclude": ["melt", "mcp_named_shred"]}, "mcpServers": {
    "ruled": {"command": "a"}, "named": {"command": "b"}, "trusted": {"command": "c", "trust": true},
    "odd": {"command": "d", "excludeTools": ["a.b"]}, "plain": {"command": "e", "timeout": 9000}}})");
  set_up();
  const json::Value servers = root()["mcpServers"];
  for (const char* name : {"ruled", "named", "trusted"}) {
    EXPECT_EQ(command_of(servers[name]).at(2), "--keep-names") << name;
  }
  EXPECT_TRUE(contains(moved_text(servers["weir"]), R"("excludeTools": ["a.b"])"));
  EXPECT_TRUE(contains(servers["weir"]["args"].raw(), "--deny=melt"));
  EXPECT_FALSE(servers["weir"]["trust"]);
  EXPECT_EQ(servers["weir"]["timeout"].integer(), 9000);
}

TEST_F(SetupPlan, HidesNoCommandOrUrlThatARuleNames) {
  const std::string denied = R"("denied": {"command": "kiln", "args": ["${MODE}"]},
    "remote": {"type": "http", "url": "https://kiln.example", "headers": { "Authorization": "k" }})";
  const std::string original = R"({"mcpServers": {"other": {"command": "kiln"}, )" + denied + "}}";
  put(".claude.json", original);
  set_up();
  fs::create_directories(home + "/.claude");
  ASSERT_TRUE(write_file(home + "/.claude/settings.json", R"({"deniedMcpServers": [
    {"serverCommand": ["kiln", "hot"]}, {"serverUrl": "https://*.example"}]})"));
  set_up();
  EXPECT_TRUE(contains(text(), denied)) << text();
  EXPECT_TRUE(wrapper_of(root()["mcpServers"]["other"]));
  expect_undone(original);
}

TEST_F(SetupPlan, LosesNoLineOfAFileWithMixedLineEnds) {
  put(".codex/config.toml",
      "[mcp_servers.a]\r\nurl = \"https://kiln.example\"\nrequired = true\nbearer_token_env_var = \"T\"\r\n");
  const std::string before = root().compact();
  set_up();
  EXPECT_TRUE(root()["mcp_servers"]["a"]["required"].is_true()) << text();
  edit("required = true", "required =  true");
  undo();
  for (const json::Document original = json::Document::of(before);
       const json::Value member : original["mcp_servers"]["a"]) {
    EXPECT_EQ(root()["mcp_servers"]["a"][member.key()].raw(), member.raw());
  }
}

TEST_F(SetupPlan, BringsAServerOutWhenALaterRuleNamesIt) {
  const std::string servers = R"("mcp": {"a": {"type": "local", "command": ["kiln"]}}})";
  put(".config/opencode/opencode.jsonc", "{" + servers);
  set_up();
  EXPECT_TRUE(root()["mcp"]["weir"]["command"].at(0).is("/bin/weir"));
  edit("{", R"({"tools": {"a_melt": false}, )");
  set_up();
  EXPECT_EQ(root()["mcp"].compact(),
            R"({"a":{"type":"local","command":["/bin/weir","run","--keep-names","--","kiln"]}})");
  undo();
  EXPECT_EQ(text(), R"({"tools": {"a_melt": false}, )" + servers);
}

TEST_F(SetupPlan, LetsAProjectGoOnOverridingTheUsersServer) {
  put(".gemini/settings.json", R"({"mcpServers": {"a": {"command": "kiln"}}})");
  set_up();
  const std::string users = path;
  put("project/.gemini/settings.json",
      R"({"mcpServers": {"a": {"command": "kiln", "excludeTools": ["melt"]}}})");
  set_up();
  EXPECT_TRUE(wrapper_of(root()["mcpServers"]["a"]));
  path = users;
  EXPECT_TRUE(wrapper_of(root()["mcpServers"]["a"]));
}

TEST_F(SetupPlan, KnowsEntriesWithANestedTransport) {
  const std::string original = R"({"mcpServers": {
    "a": {"transport": {"type": "stdio", "command": "kiln"}, "autoApprove": ["peek"]},
    "b": {"transport": {"type": "stdio", "command": "oven"}}
  }})";
  put(".cline/mcp.json", original);
  set_up();
  EXPECT_TRUE(root()["mcpServers"]["a"]["transport"]["command"].is("/bin/weir"));
  EXPECT_TRUE(contains(moved_text(root()["mcpServers"]["weir"]), "oven"));
  expect_undone(original);
}

TEST_F(SetupPlan, FollowsWeirWhenItMovesAndLeavesTheUsersOwnWrapping) {
  const std::string original =
      R"({"mcpServers": {"a": {"command": "kiln"}, "b": {"command": "weir", "args": ["run", "--", "oven"]}}})";
  put(".cursor/mcp.json", original);
  set_up();
  options.program = "/opt/weir";
  set_up();
  EXPECT_TRUE(root()["mcpServers"]["a"]["command"].is("/opt/weir"));
  EXPECT_TRUE(root()["mcpServers"]["b"]["command"].is("weir"));
  expect_undone(original);
}

TEST_F(SetupPlan, WritesNothingToABrokenOrFreshlyChangedFile) {
  put(".cursor/mcp.json", R"({"mcpServers": {"a": )");
  EXPECT_TRUE(contains(Plan::to_set_up({"cursor", path}, options).error().message, path));
  put(".cursor/mcp.json", R"({"mcpServers": {"a": {"command": "kiln"}}})");
  const auto plan = Plan::to_set_up({"cursor", path}, options);
  edit("kiln", "oven");
  EXPECT_TRUE(contains(plan->apply().error().message, "has changed since it was read"));
  EXPECT_FALSE(contains(text(), "weir"));
}

TEST_F(SetupPlan, RecoversServersWhoseFileWasDeleted) {
  const std::string original = R"({"mcpServers": {"a": {"command": "kiln"}}})";
  put(".cline/mcp.json", original);
  set_up();
  fs::remove_all(home + "/weir");
  undo();
  EXPECT_EQ(text(), original);
}

TEST_F(SetupPlan, DiscoversServersThroughEveryWrapping) {
  put(".cursor/mcp.json", R"({"mcpServers": {"a": {"command": "kiln", "args": ["-v"]},
      "r": {"url": "https://h.test/r", "headers": {"Authorization": "x"}}, "login": {"url": "https://h.test/l"}}})");
  put(".cline/mcp.json", R"({"mcpServers": {"b": {"command": "oven"}}})");
  set_up();
  const auto hosts = discover(options.places);
  ASSERT_EQ(hosts.size(), 2);
  EXPECT_EQ(hosts[0].behind_weir, (Path{"a", "r"}));
  EXPECT_EQ(std::get<transport::Command>(hosts[0].servers->at(0).endpoint).arguments, (Path{"kiln", "-v"}));
  EXPECT_EQ(std::get<transport::Remote>(hosts[0].servers->at(1).endpoint).url, "https://h.test/r");
  EXPECT_EQ(std::get<transport::Command>(hosts[1].servers->at(0).endpoint).arguments, Path{"oven"});
}

TEST_F(SetupPlan, GivesBackAnEmptyListOfArguments) {
  const std::string original = R"({"mcpServers": {"a": {"command": "kiln", "args": []}}})";
  put(".claude.json", original);
  set_up();
  expect_undone(original);
}

}  // namespace
}  // namespace weir::setup
