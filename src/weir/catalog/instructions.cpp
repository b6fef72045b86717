#include "weir/catalog/instructions.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include <fmt/core.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::catalog {
namespace {

/// The whole sentences or lines that begin `text`, within `room` tokens. Half a sentence may say the
/// opposite.
std::string_view leading_sentences(std::string_view text, std::size_t room) {
  const std::string_view start = tokens::prefix(text, room);
  std::size_t end = 0;
  for (const std::string_view stop : {". ", "\n", "。"}) {
    if (const auto found = start.rfind(stop); found != std::string_view::npos) {
      end = std::max(end, found + stop.size());
    }
  }
  if (start.size() == text.size()) {
    return trim(text);
  }
  // A heading goes with what stood under it.
  const std::string_view kept = trim(start.substr(0, end));
  const std::string_view last_line = kept.substr(kept.rfind('\n') + 1);
  const bool is_heading = last_line.starts_with('#') || last_line.ends_with(':');
  return is_heading ? trim(kept.substr(0, kept.size() - last_line.size())) : kept;
}

}  // namespace

std::string brief_failure(const Server& server) {
  constexpr std::size_t longest = 300;
  return utf8::printable(utf8::repair(utf8::prefix(server.failure, longest)));
}

Instructions merge_instructions(std::span<const Server> servers, std::size_t room,
                                std::string_view find_name) {
  // Sections by what they are and whose, since failures come first.
  std::map<std::pair<bool, std::string_view>, std::string> sections;
  for (const Server& server : servers) {
    if (!server.failure.empty()) {
      sections[{false, server.name}] =
          fmt::format("Server {} is unavailable. {}", server.name, brief_failure(server));
    }
    if (!trim(server.instructions).empty() && !server.tools.empty()) {
      sections[{true, server.name}] = fmt::format("[{}] {}", server.name, trim(server.instructions));
    }
  }
  const std::string notice =
      fmt::format("Instructions are shortened: {} with a server's name gives them whole.", find_name);
  room -= std::min(room, tokens::count(notice) + 1);

  // The shortest first, so that what they leave goes to the others.
  std::vector<std::string*> by_size;
  by_size.reserve(sections.size());
  for (auto& [key, section] : sections) {
    by_size.push_back(&section);
  }
  std::ranges::sort(by_size, {}, [](const std::string* section) {
    return std::pair(section->size(), std::string_view(*section));
  });
  Instructions merged;
  std::size_t waiting = by_size.size();
  for (std::string* section : by_size) {
    const std::size_t share = room / waiting--;
    const std::string_view kept = leading_sentences(*section, share - std::min<std::size_t>(share, 2));
    merged.is_shortened |= kept.size() < section->size();
    room -= std::min(room, kept.empty() ? 0 : tokens::count(kept) + 2);
    section->resize(kept.size());
  }

  std::vector<std::string> parts;
  parts.reserve(sections.size() + 1);
  for (auto& [key, section] : sections) {
    parts.push_back(std::move(section));
  }
  parts.push_back(merged.is_shortened ? notice : "");
  std::erase(parts, "");
  merged.text = join(parts, "\n\n");
  return merged;
}

}  // namespace weir::catalog
