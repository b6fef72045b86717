#include "weir/setup/install.hpp"

#include <algorithm>

#include "weir/base/hash.hpp"
#include "weir/base/text.hpp"
#include "weir/hosts/profile.hpp"
#include "weir/setup/placement.hpp"
#include "weir/setup/wrap.hpp"

namespace weir::setup {
namespace {

std::string short_hash(std::string_view text) {
  return fmt::format("{:08x}", static_cast<std::uint32_t>(stable_hash(text)));
}

bool has_tool_search(const std::string& host, const Path& table) {
  // The layout of its file tells opencode's second version from its first.
  const hosts::Profiles profiles;
  return profiles.find(host == "opencode" && table.size() == 2 ? "opencode-v2" : host)
      .value()
      ->has_tool_search;
}

/// The work on one table of servers.
class Installer {
public:
  Installer(Draft& draft, const HostFile& file, Path table, const Options& options,
            std::vector<std::string>& notes)
      : draft_(draft),
        file_(file),
        table_(std::move(table)),
        options_(options),
        notes_(notes),
        rules_(read_rules(file, options.places)),
        host_searches_(has_tool_search(file.host, table_)) {}

  Result<> run() {
    return entries()
        .and_then([&](json::Value present) { return review_shared(present); })
        .and_then([&] { return entries(); })
        .map([&](json::Value present) { place_all(present); })
        .and_then([&] { return write_shared(); });
  }

private:
  Result<json::Value> entries() {
    return draft_.parse(file_.path).map([&](json::Value root) { return value_at(root, table_); });
  }

  Result<json::Value> moved_entries() {
    return draft_.parse(shared_file_).map([](json::Value root) { return value_at(root, moved_table()); });
  }

  Editor& editor() { return draft_.edit(file_.path); }

  std::string servers_file(std::string_view ending) const {
    return fmt::format("{}{}{}{}", options_.places.config, servers_folder, id_of(file_), ending);
  }

  /// Finds the shared weir of an earlier run, and brings out any server that may no longer be behind it.
  Result<> review_shared(json::Value present) {
    const auto shared = std::ranges::find_if(
        present, [](json::Value entry) { return wrapper_of(entry).value_or(Wrapper()).is_shared(); });
    if (shared == present.end()) {
      return {};
    }
    shared_ = *shared;
    shared_name_ = shared_.key();
    shared_file_ = wrapper_of(shared_)->servers_file;
    return moved_entries().map([&](json::Value moved) {
      for (const json::Value entry : moved) {
        const Path path = moved_table() / entry.key();
        if (options_.in_place || !reason_to_keep_apart(entry, rules_).empty()) {
          if (!present[entry.key()]) {
            editor().paste(table_, draft_.edit(shared_file_).copy(path), shared_name_);
          }
          draft_.edit(shared_file_).erase(path);
        }
      }
    });
  }

  void place_all(json::Value present) {
    can_share_ =
        !host_searches_ && !options_.in_place && (shared_ ? !is_disabled(shared_) : !present[shared_name_]);
    // The host trusts all of a server's tools or none, so those behind one weir must be trusted alike.
    is_trusted_ = shared_ ? shared_["trust"].is_true() : std::ranges::all_of(present, [&](json::Value entry) {
      return entry["trust"].is_true() || wrapper_of(entry) || !reason_to_leave(entry, rules_).empty();
    });
    for (const json::Value entry : present) {
      const Spot spot(editor(), table_, entry);
      if (const auto wrapper = wrapper_of(entry)) {
        refresh(spot, *wrapper);
      } else if (spot.entry["command"] || url_of(entry)) {
        place(spot, entry);
      }
    }
  }

  /// A rule that was added since setup must see the server's own command or URL again.
  bool unwrap_for_rules(const Spot& spot, const Wrapper& wrapper) {
    if (wrapper.command_at == 0) {
      return rules_.concern_urls && !wrapper.is_shared() && unwrap_remote(spot, wrapper, draft_);
    }
    std::vector<std::string> command = command_of(spot.entry);
    command.erase(command.begin(), command.begin() + static_cast<std::ptrdiff_t>(wrapper.command_at));
    if (!rules_.may_concern(command)) {
      return false;
    }
    unwrap_local(spot, wrapper);
    return true;
  }

  void refresh(const Spot& spot, const Wrapper& wrapper) {
    if (wrapper.by_setup && unwrap_for_rules(spot, wrapper)) {
      return;
    }
    if (wrapper.by_setup && command_of(spot.entry).front() != options_.program) {
      set_program(spot, options_.program);
    }
    if (!wrapper.servers_file.empty() && !draft_.parse(wrapper.servers_file)) {
      notes_.push_back(
          fmt::format("{} cannot start: {} is missing or damaged", spot.name, wrapper.servers_file));
    }
  }

  void place(const Spot& spot, json::Value entry) {
    const std::string& name = spot.name;
    if (const std::string reason = reason_to_leave(entry, rules_); !reason.empty()) {
      notes_.push_back(fmt::format("{} is left alone: {}", name, reason));
      return;
    }
    if (can_share_) {
      const std::string reason = entry["trust"].is_true() == is_trusted_
                                     ? reason_to_keep_apart(entry, rules_)
                                     : "the host trusts it unlike the others";
      if (reason.empty()) {
        moving_.push_back(name);
        return;
      }
      notes_.push_back(fmt::format("{} gets a weir of its own: {}", name, reason));
    }
    const std::vector<std::string> weir = {options_.program, "run", std::string(keep_names_flag)};
    if (url_of(spot.entry)) {
      const std::string ending = '-' + short_hash(join(spot.path, "\n")) + std::string(remote_suffix);
      wrap_remote(spot, weir, servers_file(ending), draft_);
    } else {
      wrap_local(spot, weir);
    }
  }

  Result<> write_shared() {
    if (!shared_ && moving_.empty()) {
      return {};
    }
    if (!shared_) {
      draft_.write(shared_file_,
                   fmt::format("// weir setup moved these servers here. Edit them as before, then run "
                               "weir setup again.\n{{\n  \"{}\": {{\n  }}\n}}\n",
                               moved_table().front()));
    }
    for (const std::string& name : moving_) {
      draft_.edit(shared_file_).erase(moved_table() / name);
      draft_.edit(shared_file_).paste(moved_table(), editor().copy(table_ / name), "");
    }
    return moved_entries().map([&](json::Value moved) {
      if (moved.empty()) {
        editor().erase(table_ / shared_name_);
        draft_.write(shared_file_, std::nullopt);
      } else {
        write_shared_entry(moved);
      }
      for (const std::string& name : moving_) {
        editor().erase(table_ / name);
      }
    });
  }

  /// Its command keeps any flags that the user has added.
  std::vector<std::string> shared_command() const {
    std::vector<std::string> command =
        shared_ ? command_of(shared_) : std::vector<std::string>{"", "run", "--config", shared_file_};
    command.front() = options_.program;
    for (const std::string& tool : rules_.denied_tools) {
      if (std::ranges::count(command, "--deny=" + tool) == 0) {
        command.push_back("--deny=" + tool);
      }
    }
    return command;
  }

  void write_shared_entry(json::Value moved) {
    json::Object members = launcher(shared_command(), moved, file_.host == "opencode");
    const auto timeout_of = [](json::Value entry) { return entry["timeout"].number().value_or(0); };
    const json::Value slowest = *std::ranges::max_element(moved, {}, timeout_of);
    if (timeout_of(slowest) > timeout_of(shared_)) {
      members.set("timeout", slowest["timeout"]);
    }
    if (shared_) {
      update(table_ / shared_name_, shared_, members.document().root());
      return;
    }
    if (is_trusted_) {
      members.set("trust", true);
    }
    editor().paste(table_, editor().compose(table_, shared_name_, members.document().root()),
                   moving_.front());
    notes_.emplace_back(
        "Tools behind one weir get new names. If you have blocked any in the host's own interface or in "
        "another project, use --in-place.");
  }

  /// Writes only what differs, and keeps what the user has added.
  void update(const Path& path, json::Value present, json::Value wanted) {
    std::string sibling;
    for (const json::Value member : wanted) {
      const json::Value old = present[member.key()];
      if (member.is_object() && old.is_object()) {
        update(path / member.key(), old, member);
      } else if (!old || editor().spell(old) != editor().spell(member)) {
        editor().set(path / member.key(), editor().spell(member), sibling);
      }
      sibling = member.key();
    }
  }

  Draft& draft_;
  const HostFile& file_;
  Path table_;
  const Options& options_;
  std::vector<std::string>& notes_;
  Rules rules_;
  bool host_searches_;

  /// The shared weir's entry, if an earlier run wrote one. A project's must not hide the user's.
  json::Value shared_;
  std::string shared_name_ = file_.is_project ? "weir-project" : "weir";
  std::string shared_file_ = servers_file(".json");
  bool can_share_ = false;
  bool is_trusted_ = false;
  std::vector<std::string> moving_;
};

}  // namespace

std::string id_of(const HostFile& file) {
  return file.host + '-' + short_hash(file.path);
}

Result<std::vector<std::string>> install(Draft& draft, const HostFile& file, const Options& options) {
  const auto root = draft.parse(file.path);
  if (!root) {
    return fail(root.error());
  }
  std::vector<std::string> notes;
  for (const Path& table : server_tables(*root)) {
    if (const auto done = Installer(draft, file, table, options, notes).run(); !done) {
      return fail(done.error());
    }
  }
  return notes;
}

}  // namespace weir::setup
