#include "weir/setup/entry.hpp"

#include <gtest/gtest.h>

#include "weir/json/build.hpp"

namespace weir::setup {
namespace {

json::Document entry_for(const std::vector<std::string>& command) {
  return json::Object().set("command", command).document();
}

std::string shown(const std::vector<std::string>& command) {
  return describe(entry_for(command).root());
}

TEST(Describe, MasksWhatMayBeASecret) {
  EXPECT_EQ(shown({"a", "--api-key", "cold", "--token=cold", "-p", "cold"}),
            "a --api-key **** --token=**** -p ****");
  EXPECT_EQ(shown({"a", "-e", "DB=cold", "--header", "Authorization: Bearer cold"}),
            "a -e DB=**** --header Authorization: ****");
  EXPECT_EQ(shown({"postgres://ada:co@ld@db/x", "https://h/mcp?k=cold"}),
            "postgres://****@db/x https://h/mcp?****");
  EXPECT_EQ(shown({"https://h/s/k3j4h5g6f7d8s9a0q1/mcp", R"({"apiKey":"cold"})"}),
            R"(https://h/s/****/mcp {"apiKey":****)");
}

TEST(Describe, MasksALoginWithNoScheme) {
  EXPECT_EQ(shown({"a", "--dsn=ada:cold@tcp(db)/x", "-u", "ada:cold", "-k", "cold", "npm:@scope/b"}),
            "a --dsn=ada:****@tcp(db)/x -u ada:**** -k **** npm:@scope/b");
}

TEST(Describe, KeepsOrdinaryCommandsAndDisarmsControlCharacters) {
  EXPECT_EQ(shown({"npx", "-y", "@scope/server-sequential-thinking@1.2", "/home/ada"}),
            "npx -y @scope/server-sequential-thinking@1.2 /home/ada");
  EXPECT_EQ(shown({"a\x1b[2J"}), "a\\x1b[2J");
}

TEST(WrapperOf, TellsSetupsWorkFromTheUsers) {
  EXPECT_FALSE(wrapper_of(entry_for({"docker", "run", "--", "image"}).root()));
  EXPECT_FALSE(wrapper_of(entry_for({"weir", "run", "--", "a"}).root())->by_setup);
  EXPECT_TRUE(wrapper_of(entry_for({"/opt/renamed", "run", "--keep-names", "--", "a"}).root())->by_setup);
}

}  // namespace
}  // namespace weir::setup
