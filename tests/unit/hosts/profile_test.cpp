#include "weir/hosts/profile.hpp"

#include <gtest/gtest.h>

namespace weir::hosts {
namespace {

TEST(Profiles, CodexIsToldApartByItsModel) {
  const Profiles profiles;
  EXPECT_TRUE(profiles.match({.client = "codex-mcp-client", .model = "gpt-6-sol"}).read_by_scripts);
  EXPECT_EQ(profiles.match({.client = "codex-mcp-client", .model = "gpt-5.5"}).name, "codex-direct");
  EXPECT_EQ(profiles.match({.client = "codex-mcp-client", .model = "gpt-9"}).max_bytes, 11000);
  EXPECT_EQ(profiles.match({.client = "codex-mcp-client"}).max_bytes, 11000);
}

TEST(Profiles, EachHostIsKnownByTheNamesThatItSends) {
  const Profiles profiles;
  const std::vector<std::pair<Identity, std::string>> hosts = {
      {{"claude-code"}, "claude-code"},
      {{"claude-ai"}, "claude-desktop"},
      {{"Anthropic/ClaudeAI"}, "claude-desktop"},
      {{"gemini-cli-mcp-client"}, "gemini-cli"},
      {{"cursor-vscode"}, "cursor"},
      {{"Visual Studio Code"}, "vscode"},
      {{"github-copilot-developer"}, "copilot"},
      {{"Windsurf"}, "windsurf"},
      {{"windsurf-client"}, "windsurf"},
      {{"opencode", "1.4.0"}, "opencode"},
      {{"opencode", "2.0.1"}, "opencode-v2"},
      {{"Cline"}, "cline"},
      {{"@cline/core"}, "cline"},
  };
  for (const auto& [identity, name] : hosts) {
    EXPECT_EQ(profiles.match(identity).name, name) << identity.client;
  }
}

TEST(Profiles, AnUnknownHostGetsTheSmallestCaps) {
  const Profiles profiles;
  const Profile& unknown = profiles.match({.client = "new-host"});
  for (const Profile& known : profiles.all()) {
    EXPECT_LE(unknown.max_bytes, known.max_bytes) << known.name;
    EXPECT_LE(unknown.max_lines, known.max_lines) << known.name;
  }
}

TEST(Profiles, UsersAddAndOverride) {
  Profiles profiles;
  profiles.edit("vscode").max_bytes = 20000;
  profiles.edit("mine").clients = {"claude-*"};
  EXPECT_EQ(profiles.match({.client = "Visual Studio Code - Insiders"}).max_bytes, 20000);
  EXPECT_EQ(profiles.match({.client = "claude-code"}).name, "mine");
  EXPECT_EQ(profiles.edit("mine").max_lines, profiles.edit("unknown").max_lines);
}

TEST(Profiles, AWrongNameGetsTheNearest) {
  EXPECT_EQ(Profiles().find("gemini").error().message, "no host profile named 'gemini'; try gemini-cli");
}

}  // namespace
}  // namespace weir::hosts
