// Reads the keys of one table of weir.toml. The keys that are asked for are the known ones, so a wrong key
// gets the nearest right one. Reading goes on after a fault, and the first is reported.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "weir/config/file.hpp"

namespace weir::config {

class Section {
public:
  using Reader = std::function<void(Section&)>;

  /// Runs `reader` on the file's top level.
  static Result<> read(const File& file, const Reader& reader);

  const File& file() const { return file_; }
  /// This table's own key.
  std::string name() const { return table_.key(); }

  /// Each is nothing when the key is absent or wrong.
  std::optional<std::string> text(const std::string& key);
  std::optional<std::string> choice(const std::string& key, const std::vector<std::string>& choices);
  std::optional<bool> flag(const std::string& key);
  std::optional<std::size_t> number(const std::string& key, std::size_t least,
                                    std::size_t most = 1'000'000'000);
  /// One string counts as a list of one.
  std::optional<std::vector<std::string>> list(const std::string& key);
  std::map<std::string, std::string> text_table(const std::string& key);
  std::map<std::string, std::vector<std::string>> list_table(const std::string& key);

  /// `[key]`, each `[key.NAME]`, and each `[[key]]`.
  void table(const std::string& key, const Reader& reader);
  void named_tables(const std::string& key, const Reader& reader);
  void table_array(const std::string& key, const Reader& reader);

  /// Reports a fault of this table as a whole. A wrong key is reported in preference, as the likely cause.
  void reject(std::string_view why);

private:
  Section(const File& file, json::Value table, std::string title, std::optional<Error>& fault);
  void enter(json::Value table, std::string title, const Reader& reader);
  json::Value take(const std::string& key);
  std::nullopt_t wrong(json::Value value, std::string_view expected);
  void report(json::Value where, std::string_view message);
  std::string title_of(std::string_view key) const;
  void finish();

  const File& file_;
  json::Value table_;
  std::string title_;
  std::optional<Error>& fault_;
  std::vector<std::string> known_;
  std::string rejection_;
};

/// Keeps `target` when the key was absent.
template <class Target, class Value>
void assign(Target& target, std::optional<Value> value) {
  if (value) {
    target = Target(*std::move(value));
  }
}

}  // namespace weir::config
