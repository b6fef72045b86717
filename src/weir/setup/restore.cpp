#include "weir/setup/restore.hpp"

#include <algorithm>

#include "weir/setup/hosts.hpp"
#include "weir/setup/wrap.hpp"

namespace weir::setup {
namespace {

/// The first entry after `name` in `original` that `present` has too.
std::string successor_of(const std::string& name, json::Value original, json::Value present) {
  auto next = std::ranges::find(original, name, &json::Value::key);
  next = std::find_if(next, original.end(), [&](json::Value entry) { return bool(present[entry.key()]); });
  return next == original.end() ? "" : (*next).key();
}

Result<> move_back(const Spot& shared, const Wrapper& wrapper, Draft& draft, json::Value present,
                   json::Value original) {
  return draft.parse(wrapper.servers_file).map([&](json::Value root) {
    const Path table(shared.path.begin(), shared.path.end() - 1);
    for (const json::Value entry : value_at(root, moved_table())) {
      // An entry of the same name that the user has added since is the newer.
      if (const std::string name = entry.key(); !present[name]) {
        shared.editor.paste(table, draft.edit(wrapper.servers_file).copy(moved_table() / name),
                            original[name] ? successor_of(name, original, present) : "");
      }
    }
    shared.editor.erase(shared.path);
    draft.write(wrapper.servers_file, std::nullopt);
  });
}

}  // namespace

Result<> restore(Draft& draft, const std::string& path, Wrappers which, json::Value original) {
  const auto root = draft.parse(path);
  if (!root) {
    return fail(root.error());
  }
  Result<> done;
  for (const Path& table : server_tables(*root)) {
    for (const json::Value entry : value_at(*root, table)) {
      const auto wrapper = wrapper_of(entry);
      if (!done || !wrapper || (which == Wrappers::by_setup && !wrapper->by_setup)) {
        continue;
      }
      const Spot spot(draft.edit(path), table, entry);
      if (wrapper->command_at > 0) {
        unwrap_local(spot, *wrapper, value_at(original, table / entry.key()));
      } else if (wrapper->is_shared()) {
        done = move_back(spot, *wrapper, draft, value_at(*root, table), value_at(original, table));
      } else if (wrapper->by_setup) {
        done = unwrap_remote(spot, *wrapper, draft);
      }
    }
  }
  return done;
}

}  // namespace weir::setup
