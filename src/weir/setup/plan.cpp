#include "weir/setup/plan.hpp"

#include <algorithm>
#include <filesystem>

#include "weir/base/system.hpp"
#include "weir/base/utf8.hpp"
#include "weir/json/build.hpp"
#include "weir/setup/entry.hpp"
#include "weir/setup/restore.hpp"

namespace weir::setup {
namespace {

namespace fs = std::filesystem;

/// Holds `host`, `path`, the `original` text, and the text of each file as setup `left` it.
fs::path record_path(const fs::path& folder) {
  return folder / "record.json";
}

json::Document read_record(const fs::path& folder) {
  return json::Document::parse(content_of(record_path(folder)).value_or("")).value_or(json::Document());
}

/// Edits the draft into the file without weir. Says whether that is the recorded original.
Result<bool> take_out(Draft& draft, const std::string& path, const json::Document& record) {
  const bool is_as_left = record["left"][path] && std::ranges::all_of(record["left"], [](json::Value file) {
                            return content_of(file.key()) == file.string();
                          });
  if (is_as_left) {
    for (const json::Value file : record["left"]) {
      draft.write(file.key(), file.key() == path ? std::optional(record["original"].string()) : std::nullopt);
    }
    return true;
  }
  for (const json::Value file : record["left"]) {
    if (!content_of(file.key())) {
      draft.write(file.key(), file.string());
    }
  }
  const auto original = config::File::parse(path, record["original"].string());
  return restore(draft, path, Wrappers::by_setup, original ? original->root() : json::Value()).map([] {
    return false;
  });
}

void add_differences(char mark, json::Value root, json::Value other, std::vector<std::string>& lines) {
  for (const Path& table : server_tables(root)) {
    for (const json::Value entry : value_at(root, table)) {
      const json::Value counterpart = value_at(other, table)[entry.key()];
      if ((!command_of(entry).empty() || url_of(entry)) && entry.compact() != counterpart.compact()) {
        const std::string project = table.size() == 3 ? " in " + table[1] : "";
        lines.push_back(
            fmt::format("{} {}: {}", mark, utf8::printable(entry.key() + project), describe(entry)));
      }
    }
  }
}

}  // namespace

std::string backups_folder(const Places& places) {
  return places.state + "/setup";
}

Plan::Plan(const HostFile& file, const Places& places)
    : file_(file), folder_(backups_folder(places) + '/' + id_of(file)) {}

Result<Plan> Plan::to_set_up(const HostFile& file, const Options& options) {
  Plan plan(file, options.places);
  const auto before = plan.draft_.parse(file.path);
  auto notes = install(plan.draft_, file, options);
  if (!notes) {
    return fail(notes.error());
  }
  if (plan.changes_anything()) {
    Draft without_weir;
    if (const auto taken = take_out(without_weir, file.path, read_record(plan.folder_)); !taken) {
      return fail(taken.error());
    }
    plan.original_ = without_weir.edit(file.path).text();
    if (file.is_project) {
      notes->emplace_back(
          "This file will name paths on this machine. If others share it, do not commit the change.");
    }
  }
  return std::move(plan).finish(*before, *notes);
}

Result<Plan> Plan::to_undo(const HostFile& file, const Places& places) {
  Plan plan(file, places);
  const auto before = plan.draft_.parse(file.path);
  const auto is_exact = take_out(plan.draft_, file.path, read_record(plan.folder_));
  if (!is_exact) {
    return fail(is_exact.error());
  }
  std::vector<std::string> notes;
  if (!*is_exact && plan.changes_anything()) {
    notes.emplace_back("It has been edited since setup, so only weir's part is taken out.");
  }
  return std::move(plan).finish(*before, notes);
}

Result<Plan> Plan::finish(json::Value before, const std::vector<std::string>& notes) && {
  const auto after = draft_.parse(file_.path);
  if (!after) {
    return fail("cannot edit {} safely, so it stays as it is", file_.path);
  }
  add_differences('-', before, *after, lines_);
  add_differences('+', *after, before, lines_);
  for (const auto& [path, page] : draft_.pages()) {
    if (path != file_.path && page.after() != page.before) {
      lines_.push_back(
          fmt::format("{} {}", page.editor ? "Writes the private file" : "Deletes", utf8::printable(path)));
    }
  }
  std::ranges::transform(notes, std::back_inserter(lines_), utf8::printable);
  return std::move(*this);
}

bool Plan::changes_anything() const {
  return std::ranges::any_of(draft_.pages(),
                             [](const auto& page) { return page.second.after() != page.second.before; });
}

Result<> Plan::apply() const {
  if (auto done = draft_.commit(file_.path, folder_ + (original_ ? "/before-setup" : "/before-undo"));
      !done) {
    return done;
  }
  if (std::error_code missing; !original_) {
    fs::remove(record_path(folder_), missing);
    return {};
  }
  json::Object left;
  for (const auto& [path, page] : draft_.pages()) {
    if (page.editor) {
      left.set(path, page.editor->text());
    }
  }
  json::Object record;
  record.set("host", file_.host).set("path", file_.path).set("original", *original_).set("left", left);
  return write_file(record_path(folder_), record.text());
}

std::vector<HostFile> find_files_to_undo(const Places& places, const std::vector<std::string>& hosts) {
  std::vector<HostFile> files;
  const auto add = [&](const HostFile& file) {
    std::error_code missing;
    const auto is_same = [&](const HostFile& other) {
      return fs::equivalent(file.path, other.path, missing);
    };
    if (fs::exists(file.path, missing) && std::ranges::none_of(files, is_same)) {
      files.push_back(file);
    }
  };
  std::error_code never_set_up;
  for (const fs::path& folder : fs::directory_iterator(backups_folder(places), never_set_up)) {
    const json::Document record = read_record(folder);
    if (hosts.empty() || std::ranges::count(hosts, record["host"].string()) > 0) {
      add({.host = record["host"].string(), .path = record["path"].string()});
    }
  }
  std::ranges::for_each(find_host_files(places, hosts), add);
  std::ranges::sort(files, {}, [](const HostFile& file) { return std::tie(file.host, file.path); });
  return files;
}

}  // namespace weir::setup
