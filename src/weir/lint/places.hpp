// Where tools are defined, guessed from the text of a saved catalog or of a server's sources.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace weir::lint {

struct Place {
  std::string file;
  std::size_t line = 1;
};

class Places {
public:
  explicit Places(const std::vector<std::string>& tools);

  void search(const std::string& file, std::string_view text);

  /// The start of the first file for a name that was not found; nothing if there was no file.
  std::optional<Place> of(const std::string& tool) const;

private:
  struct Guess {
    Place place;
    int confidence = 0;
  };

  std::unordered_map<std::string, Guess> guesses_;
  std::optional<Place> first_;
};

}  // namespace weir::lint
