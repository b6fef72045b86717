#include "weir/results/text/diff_view.hpp"

#include <algorithm>
#include <vector>

#include <re2/re2.h>

#include "weir/base/text.hpp"
#include "weir/results/text/display.hpp"
#include "weir/results/text/lines.hpp"

namespace weir::results::text {
namespace {

/// Further files are only counted.
constexpr std::size_t most_files = 50'000;
constexpr std::string_view the_rest = "the rest";

/// One file, or several neighbours.
struct Entry {
  std::string_view path;
  std::string_view note;
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t added = 0;
  std::size_t removed = 0;
  std::size_t files = 1;

  void absorb(const Entry& other) {
    note = "";
    last = other.last;
    added += other.added;
    removed += other.removed;
    files += other.files;
  }
};

std::string_view path_in(std::string_view words) {
  words = trim(words.substr(0, words.find('\t')));
  return words.starts_with("a/") || words.starts_with("b/") ? words.substr(2) : words;
}

/// Counts the hunk whose header is at `line`, and stops on its last line. Going by the header's lengths keeps
/// a removed `-- comment` from passing for a file's header.
void read_hunk(Line& line, Entry& file) {
  static const RE2 header(R"(^@@ -\d+(?:,(\d{1,9}))? \+\d+(?:,(\d{1,9}))? @@)");
  std::string old_length;
  std::string new_length;
  if (!RE2::PartialMatch(line.text(), header, &old_length, &new_length)) {
    return;
  }
  long old_left = old_length.empty() ? 1 : std::stol(old_length);
  long new_left = new_length.empty() ? 1 : std::stol(new_length);
  for (Line ahead = line; (old_left > 0 || new_left > 0) && ahead.next(); line = ahead) {
    const char mark = ahead.text().empty() ? ' ' : ahead.text().front();
    if (!contains(" +-\\\r", std::string_view(&mark, 1))) {
      return;
    }
    file.added += mark == '+' ? 1 : 0;
    file.removed += mark == '-' ? 1 : 0;
    old_left -= mark != '+' && mark != '\\' ? 1 : 0;
    new_left -= mark != '-' && mark != '\\' ? 1 : 0;
  }
}

void read_header(std::string_view words, Entry& file) {
  if (words.starts_with("new file") || words.starts_with("--- /dev/null")) {
    file.note = " new";
  } else if (words.starts_with("deleted file") || words.starts_with("+++ /dev/null")) {
    file.note = " deleted";
  } else if (words.starts_with("rename to ")) {
    file.note = " renamed";
  } else if (words.starts_with("Binary files") || words.starts_with("GIT binary")) {
    file.note = " binary";
  } else if (words.starts_with("+++ ") || words.starts_with("--- ")) {
    file.path = path_in(words.substr(4));
  }
}

std::vector<Entry> files_of(std::string_view text) {
  std::vector<Entry> files;
  bool in_header = false;
  for (Line line(text); line; line.next()) {
    const std::string_view words = line.text();
    if (words.starts_with("diff -")) {
      const std::size_t second = words.rfind(contains(words, " b/") ? " b/" : " ");
      files.push_back({.path = path_in(words.substr(second + 1)), .first = line.number()});
      in_header = true;
    } else if (!in_header && words.starts_with("--- ") && Line(line).next().text().starts_with("+++ ")) {
      files.push_back({.first = line.number()});
      in_header = true;
    }
    if (files.empty()) {
      continue;
    }
    if (files.size() > most_files + 1) {
      files[most_files - 1].path = the_rest;
      files[most_files - 1].absorb(files[most_files]);
      files.erase(files.begin() + most_files);
    }
    if (words.starts_with("@@")) {
      read_hunk(line, files.back());
      in_header = false;
    } else if (in_header) {
      read_header(words, files.back());
    }
    files.back().last = line.number();
  }
  return files;
}

/// The path's folder, down to `depth` levels, with its last slash.
std::string_view folder_of(std::string_view path, std::size_t depth) {
  std::size_t end = 0;
  for (; depth > 0 && path.find('/', end) != std::string_view::npos; --depth) {
    end = path.find('/', end) + 1;
  }
  return path.substr(0, end);
}

std::vector<Entry> joined_by_folder(const std::vector<Entry>& entries, std::size_t depth) {
  std::vector<Entry> joined;
  for (const Entry& entry : entries) {
    const std::string_view folder = folder_of(entry.path, depth);
    if (!joined.empty() && !folder.empty() && folder_of(joined.back().path, depth) == folder) {
      joined.back().path = folder;
      joined.back().absorb(entry);
    } else {
      joined.push_back(entry);
    }
  }
  return joined;
}

Entry sum_from(const std::vector<Entry>& entries, std::size_t first) {
  Entry sum = entries[first];
  std::for_each(entries.begin() + static_cast<std::ptrdiff_t>(first) + 1, entries.end(),
                [&](const Entry& entry) { sum.absorb(entry); });
  return sum;
}

std::string line_for(const Entry& entry) {
  return fmt::format(
      "{}-{}: {}{} +{} -{}{}\n", entry.first, entry.last, window(entry.path, entry.path.size(), 120),
      entry.files > 1 ? fmt::format(" ({} files)", entry.files) : "", entry.added, entry.removed, entry.note);
}

}  // namespace

std::optional<FirstView> diff_view(std::string_view text, const Room& room) {
  std::vector<Entry> entries = files_of(text);
  const auto render = [&](std::size_t shown) {
    std::string body;
    for (std::size_t i = 0; i < shown; ++i) {
      body += line_for(entries[i]);
    }
    if (shown < entries.size()) {
      Entry rest = sum_from(entries, shown);
      rest.path = the_rest;
      body += line_for(rest);
    }
    return body;
  };
  std::size_t shown = room.most_that_fit(entries.size(), render);
  for (std::size_t depth = 6; depth > 0 && shown < entries.size(); --depth) {
    std::vector<Entry> joined = joined_by_folder(entries, depth);
    // A handful of folders says less than the first files do.
    if (joined.size() * 8 < shown) {
      break;
    }
    entries = std::move(joined);
    shown = room.most_that_fit(entries.size(), render);
  }
  if (shown == 0) {
    return std::nullopt;
  }
  const Entry all = sum_from(entries, 0);
  return FirstView{
      .body = render(shown),
      .shows = fmt::format("the diff by file ({} in all, +{} -{})", all.files, all.added, all.removed)};
}

}  // namespace weir::results::text
