// Writes YAML's nodes as JSON, one by one as a parser meets them, and resolves anchors and merge keys.
// A method that returns false has met something that JSON cannot hold or that is past a limit.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace weir::results::formats {

class YamlWriter {
public:
  struct Properties {
    std::string anchor;
    /// An application's own, such as `!Ref`. The node becomes `{"!Ref":…}`.
    std::string tag;
  };

  explicit YamlWriter(std::size_t source_bytes);

  bool expects_key() const { return !open_.empty() && open_.back().is_mapping && !open_.back().has_key; }
  std::size_t depth() const { return open_.size(); }
  /// Of the innermost open collection.
  std::size_t size() const { return open_.back().size; }
  bool in_sequence() const { return !open_.empty() && !open_.back().is_mapping; }
  std::size_t documents() const { return documents_; }

  void key(std::string_view text, bool is_plain);
  bool scalar(std::string_view json, Properties properties);
  bool alias(const std::string& anchor);
  bool open(bool is_mapping, Properties properties);
  bool close();

  /// Whether an open mapping has a key twice. `close` checks this too.
  bool repeats_a_key();

  /// The one document, or an array of several.
  std::string finish() &&;

private:
  struct Node {
    Properties properties;
    std::size_t start = 0;
    bool is_mapping = false;
    bool has_key = false;
    std::size_t size = 0;
    std::vector<std::size_t> key_hashes;
    /// Where the value of `<<` starts, while it is being written.
    std::size_t merge_start = 0;
    std::string merged;
  };

  Node begin(Properties properties);
  bool end(const Node& node);
  bool merge(const Node& mapping);

  /// Of the output and the copies that anchors keep, since aliases of aliases grow exponentially.
  std::size_t max_bytes_;
  std::size_t copied_bytes_ = 0;
  std::size_t documents_ = 0;
  std::string out_;
  std::vector<Node> open_;
  std::unordered_map<std::string, std::string> anchors_;
};

}  // namespace weir::results::formats
