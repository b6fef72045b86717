#include "weir/setup/draft.hpp"

#include <filesystem>

#include "weir/base/system.hpp"

namespace weir::setup {
namespace {

namespace fs = std::filesystem;

Result<> write_privately(const fs::path& path, const std::string& text) {
  return make_private_folder(path.parent_path()).and_then([&] { return write_file(path, text); });
}

Result<> back_up(const std::string& path, const Draft::Page& page, const std::string& backups) {
  if (content_of(path) != page.before) {
    return fail("{} has changed since it was read; run this again", path);
  }
  if (!page.before || page.before == page.after()) {
    return {};
  }
  return write_privately(fs::path(backups) / fs::path(path).filename(), *page.before);
}

}  // namespace

std::optional<std::string> content_of(const std::string& path) {
  auto text = read_file(path);
  return text ? std::optional(*std::move(text)) : std::nullopt;
}

Draft::Page& Draft::open(const std::string& path) {
  const auto [page, is_new] = pages_.try_emplace(path);
  if (is_new) {
    page->second.before = content_of(path);
    write(path, page->second.before);
  }
  return page->second;
}

Result<json::Value> Draft::parse(const std::string& path) {
  const Page& page = open(path);
  if (page.editor && skip_space(page.editor->text(), 0) == page.editor->text().size()) {
    return json::Value();
  }
  // For a file that could not be read, trying again gives the reason.
  auto file = page.editor ? config::File::parse(path, page.editor->text()) : config::File::read(path);
  return file ? Result<json::Value>(parsed_.emplace_back(*std::move(file)).root()) : fail(file.error());
}

void Draft::write(const std::string& path, std::optional<std::string> text) {
  open(path).editor = text ? std::optional(Editor(*std::move(text), path.ends_with(".toml"))) : std::nullopt;
}

Result<> Draft::commit(const std::string& host_path, const std::string& backups) const {
  Result<> done;
  for (const auto& [path, page] : pages_) {
    done = done.and_then([&] { return back_up(path, page, backups); });
  }
  for (const auto& [path, page] : pages_) {
    if (done && path != host_path && page.editor && page.after() != page.before) {
      done = write_privately(path, page.editor->text());
    }
  }
  if (const Page& host = pages_.at(host_path); done && host.after() != host.before) {
    done = write_file(host_path, host.editor->text());
  }
  for (const auto& [path, page] : pages_) {
    if (std::error_code missing; done && !page.editor) {
      fs::remove(path, missing);
    }
  }
  return done;
}

}  // namespace weir::setup
