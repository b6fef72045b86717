#include "weir/audit/host_limits.hpp"

#include <algorithm>
#include <array>

#include "weir/base/table.hpp"
#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"

namespace weir::audit {
namespace {

using enum HostLimits::Shows;
using results::unlimited;

constexpr std::string_view spills = "spills";

// With their default settings. docs/hosts.md says which were measured.
constexpr std::array known_limits = std::to_array<HostLimits>({
    {.host = "claude-code",
     .shows = structured_if_any,
     .characters = 50'000,
     .error_characters = 11'024,
     .treatment = spills,
     .description_characters = 16'384,
     .instruction_characters = 4096},
    {.host = "claude-desktop", .characters = 150'000, .treatment = spills},
    {.host = "codex-code", .shows = whole_json, .bytes = 40'000, .schema_bytes = 5000},
    {.host = "codex-direct", .shows = structured_if_any, .bytes = 47'964, .schema_bytes = 5000},
    {.host = "codex", .shows = structured_if_any, .bytes = 11'964, .schema_bytes = 5000},
    {.host = "gemini-cli",
     .characters = 39'959,
     .bytes = 65'495,
     .error_characters = unlimited,
     .tools = 512},
    {.host = "cursor", .bytes = 40'000, .treatment = spills},
    {.host = "vscode", .shows = each_part, .characters = 8192, .treatment = spills, .tools = 128},
    {.host = "copilot", .shows = both, .bytes = 8192, .treatment = spills},
    {.host = "windsurf", .tools = 100},
    {.host = "opencode-v2", .shows = structured_if_any, .bytes = 51'200, .lines = 2000},
    {.host = "opencode", .shows = structured_if_any, .bytes = 51'200, .lines = 2000},
    {.host = "cline", .shows = whole_json, .characters = 8000},
});

std::size_t characters_in(std::string_view text) {
  const auto starts_pair = [](char byte) { return static_cast<unsigned char>(byte) >= 0xF0U; };
  return utf8::length(text) + std::ranges::count_if(text, starts_pair);
}

bool crosses(const HostLimits& limits, std::string_view text) {
  return text.size() > limits.bytes || characters_in(text) > limits.characters ||
         static_cast<std::size_t>(std::ranges::count(text, '\n')) >= limits.lines;
}

}  // namespace

HostLimits HostLimits::of(const hosts::Profile& profile) {
  const auto* known = std::ranges::find(known_limits, profile.name, &HostLimits::host);
  HostLimits limits = known != known_limits.end() ? *known : HostLimits{.host = profile.name};
  const hosts::Profiles built_in;
  const auto original = built_in.find(profile.name);
  if (!original || (*original)->max_bytes != profile.max_bytes ||
      (*original)->max_lines != profile.max_lines) {
    limits.shows = whole_json;
    limits.characters = unlimited;
    limits.bytes = profile.max_bytes;
    limits.lines = profile.max_lines;
  }
  return limits;
}

bool overflows(const HostLimits& limits, const ResultText& result) {
  if (result.is_error && limits.error_characters > 0) {
    return characters_in(result.content) > limits.error_characters;
  }
  if (!result.structured.empty() && (limits.shows == structured_if_any || limits.shows == each_part)) {
    return crosses(limits, result.structured);
  }
  switch (limits.shows) {
    case each_part:
      return std::ranges::any_of(result.blocks, std::bind_front(crosses, limits));
    case both:
      return crosses(limits, result.content + result.structured);
    case whole_json:
      return crosses(limits, result.whole) || crosses(limits, result.content);
    default:
      return crosses(limits, result.content);
  }
}

std::vector<std::string> catalog_overflows(const HostLimits& limits, std::span<const json::Value> tools,
                                           std::span<const std::string> instructions) {
  std::vector<std::string> found;
  if (tools.size() > limits.tools) {
    found.push_back(fmt::format("takes {}, not {}", counted(limits.tools, "tool"), tools.size()));
  }
  if (const auto count = std::ranges::count_if(tools, [&](json::Value tool) {
        return characters_in(tool["description"].string()) > limits.description_characters;
      })) {
    found.push_back(fmt::format("cuts {} at {}", counted(count, "description"),
                                counted(limits.description_characters, "character")));
  }
  if (const auto count = std::ranges::count_if(tools, [&](json::Value tool) {
        return as_read(tool["inputSchema"]).size() > limits.schema_bytes;
      })) {
    found.push_back(fmt::format("strips the descriptions from {} over {}", counted(count, "schema"),
                                counted(limits.schema_bytes, "byte")));
  }
  if (const auto count = std::ranges::count_if(instructions, [&](const std::string& text) {
        return characters_in(text) > limits.instruction_characters;
      })) {
    found.push_back(fmt::format("cuts the instructions of {} at {}", counted(count, "server"),
                                counted(limits.instruction_characters, "character")));
  }
  return found;
}

std::string result_cap(const HostLimits& limits) {
  std::vector<std::string> caps;
  for (const auto& [cap, unit] :
       {std::pair(limits.characters, "character"), {limits.bytes, "byte"}, {limits.lines, "line"}}) {
    if (cap != unlimited) {
      caps.push_back(counted(cap, unit));
    }
  }
  return join(caps, " or ");
}

}  // namespace weir::audit
