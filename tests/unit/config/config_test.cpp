#include "weir/config/config.hpp"

#include <cstdlib>

#include <gmock/gmock.h>

#include "weir/config/file.hpp"

namespace weir::config {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

Result<Config> read(const std::string& text, const std::string& path = "/project/weir.toml") {
  Config config;
  return File::parse(path, text).and_then([&](const File& file) { return load(file, config); }).map([&] {
    return config;
  });
}

std::string fault_in(const std::string& text, const std::string& path = "weir.toml") {
  const auto config = read(text, path);
  return config ? "none" : config.error().message;
}

const transport::Command& command_of(const Server& server) {
  return std::get<transport::Command>(server.endpoint);
}

TEST(Settings, KeepTheOrderOfServersAndResolvePathsFromTheFile) {
  const auto config = read(R"(
    budget = 3000
    [servers.zebra]
    command = ["npx", "-y"]
    args = ["stripes"]
    cwd = "work"
    [servers.off]
    command = "idle"
    disabled = true
    [servers.ant]
    url = "https://example.com/mcp"
    timeout = 9
    [tools."zebra_*"]
    fields = ["id", "user.login"]
    max_rows = 5
  )");
  ASSERT_TRUE(config) << config.error().message;
  EXPECT_EQ(config->budget, 3000);
  ASSERT_EQ(config->servers.size(), 2);
  EXPECT_THAT(command_of(config->servers[0]).arguments, ElementsAre("npx", "-y", "stripes"));
  EXPECT_EQ(command_of(config->servers[0]).folder, "/project/work");
  EXPECT_EQ(config->servers[1].timeout.count(), 9);
  EXPECT_THAT(config->tools.at(0).view.fields, ElementsAre("id", "user.login"));
  EXPECT_EQ(config->tools.at(0).view.max_rows, 5);
}

TEST(Settings, AWrongKeyGetsItsLineAndTheNearestRightKey) {
  EXPECT_THAT(fault_in("\n\nbugdet = 900"), AllOf(StartsWith("weir.toml:3:"), HasSubstr("budget")));
  EXPECT_THAT(fault_in("[tools.get]\n# few\nmaxRows = 2"),
              AllOf(StartsWith("weir.toml:3:"), HasSubstr("max_rows")));
  EXPECT_THAT(fault_in("[server.a]\ncommand = 'a'"), AllOf(StartsWith("weir.toml:1:"), HasSubstr("servers")));
  EXPECT_THAT(fault_in("[servers.a]\ncomand = 'a'"), AllOf(StartsWith("weir.toml:2:"), HasSubstr("command")));
}

TEST(Settings, AWrongValueGetsItsLineAndWhatWouldDo) {
  EXPECT_THAT(fault_in("budget = '8k'"), AllOf(StartsWith("weir.toml:1:"), HasSubstr("whole number")));
  EXPECT_THAT(fault_in("[catalog]\nmode = 'tiny'"), AllOf(StartsWith("weir.toml:2:"), HasSubstr("merged")));
  EXPECT_THAT(fault_in("host = 'a'\nbudget = = 1"), StartsWith("weir.toml:2:"));
}

TEST(Settings, ReadAsWindowsSavesThem) {
  EXPECT_EQ(read("\uFEFFbudget = 900\r\n[catalog]\r\nmode = 'Lean'\r\n").value().catalog.mode,
            catalog::Mode::lean);
}

TEST(Settings, NestingPastTheLimitIsRefused) {
  EXPECT_NE(fault_in("a = " + std::string(100'000, '[')), "none");
  std::string dotted = "a";
  while (dotted.size() < 400'000) {
    dotted += ".a";
  }
  EXPECT_NE(fault_in(dotted + " = 1"), "none");
}

TEST(HostFile, AllowsCommentsAndSkipsDisabledEntries) {
  const auto config = read(R"({ // mine
    "servers": {
      "a": {"command": "run", "args": ["http://x/*y*/", 7,], "unknown": 1},
      /* "b": {"command": "old"}, */
      "c": {"command": "idle", "disabled": true},
    }})",
                           "mcp.json");
  ASSERT_EQ(config.value().servers.size(), 1);
  EXPECT_THAT(command_of(config->servers[0]).arguments, ElementsAre("run", "http://x/*y*/", "7"));
}

TEST(HostFile, ExpandsOnlyItsOwnHostsVariables) {
  ::setenv("WEIR_TEST_HUE", "teal", 1);
  const auto argument = [](std::string_view table, std::string_view text, const std::string& path) {
    const auto file = fmt::format(R"({{"{}":{{"a":{{"command":["{}"]}}}}}})", table, text);
    return command_of(read(file, path).value().servers.at(0)).arguments.at(0);
  };
  EXPECT_EQ(argument("mcpServers", "${WEIR_TEST_HUE} ${WEIR_TEST_UNSET:-grey} $WEIR_TEST_HUE", ".mcp.json"),
            "teal grey $WEIR_TEST_HUE");
  EXPECT_EQ(argument("mcpServers", "$WEIR_TEST_HUE", "settings.json"), "teal");
  EXPECT_EQ(argument("servers", "${env:WEIR_TEST_HUE}", "mcp.json"), "teal");
  EXPECT_EQ(argument("mcp", "{env:WEIR_TEST_HUE}", "opencode.json"), "teal");
}

TEST(HostFile, AnUnsetVariableStopsOnlyItsOwnServer) {
  const auto config =
      read(R"({"mcpServers":{"a":{"command":"${WEIR_TEST_UNSET}"},"b":{"command":"b"}}})", "m.json");
  EXPECT_THAT(config.value().servers.at(0).problem, HasSubstr("WEIR_TEST_UNSET is not set"));
  EXPECT_EQ(config->servers.at(1).problem, "");
}

TEST(HostFile, NamesWhatIsWrongWithIt) {
  EXPECT_THAT(fault_in("{\n\"mcpServers\": {\n\"a\" {}}}", "m.json"),
              AllOf(StartsWith("m.json"), HasSubstr("line")));
  EXPECT_THAT(fault_in("{}", "m.json"), HasSubstr("lists no servers"));
}

TEST(HostFile, ReadsEitherNameForTheTransport) {
  const auto config = read(R"({"mcpServers":{"a":{"url":"http://a/","transportType":"sse"}}})", "m.json");
  EXPECT_TRUE(std::get<transport::Remote>(config.value().servers.at(0).endpoint).sse);
}

}  // namespace
}  // namespace weir::config
