#include "weir/results/formats/yaml_writer.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "weir/json/escape.hpp"
#include "weir/json/value.hpp"

namespace weir::results::formats {
namespace {

std::size_t hash_of(std::string_view key) {
  return std::hash<std::string_view>()(key);
}

bool has_repeats(std::vector<std::size_t>& hashes) {
  std::ranges::sort(hashes);
  return std::ranges::adjacent_find(hashes) != hashes.end();
}

}  // namespace

YamlWriter::YamlWriter(std::size_t source_bytes) : max_bytes_((source_bytes * 4) + (std::size_t{16} << 20U)) {
  out_.reserve(source_bytes * 3 / 2);
}

void YamlWriter::key(std::string_view text, bool is_plain) {
  Node& mapping = open_.back();
  mapping.has_key = true;
  mapping.key_hashes.push_back(hash_of(text));
  if (is_plain && text == "<<") {
    mapping.merge_start = out_.size();
    return;
  }
  out_ += out_.back() == '{' ? "" : ",";
  json::append_quoted(out_, text);
  out_ += ':';
}

bool YamlWriter::scalar(std::string_view json, Properties properties) {
  const Node node = begin(std::move(properties));
  out_ += json;
  return end(node);
}

bool YamlWriter::alias(const std::string& anchor) {
  const auto found = anchors_.find(anchor);
  return !expects_key() && found != anchors_.end() && scalar(found->second, {});
}

bool YamlWriter::open(bool is_mapping, Properties properties) {
  if (expects_key() || open_.size() == json::max_depth) {
    return false;
  }
  open_.push_back(begin(std::move(properties)));
  open_.back().is_mapping = is_mapping;
  out_ += is_mapping ? '{' : '[';
  return true;
}

bool YamlWriter::close() {
  Node node = std::move(open_.back());
  open_.pop_back();
  if (has_repeats(node.key_hashes) || (!node.merged.empty() && !merge(node))) {
    return false;
  }
  out_ += node.is_mapping ? '}' : ']';
  return end(node);
}

bool YamlWriter::repeats_a_key() {
  return std::ranges::any_of(open_, [](Node& node) { return has_repeats(node.key_hashes); });
}

std::string YamlWriter::finish() && {
  if (documents_ > 1) {
    out_.insert(0, "[") += ']';
  }
  return std::move(out_);
}

YamlWriter::Node YamlWriter::begin(Properties properties) {
  if (open_.empty() ? documents_ > 0 : in_sequence() && size() > 0) {
    out_ += ',';
  }
  Node node{.properties = std::move(properties), .start = out_.size()};
  if (!node.properties.tag.empty()) {
    out_ += '{' + json::quote(node.properties.tag) + ':';
  }
  return node;
}

bool YamlWriter::end(const Node& node) {
  if (!node.properties.tag.empty()) {
    out_ += '}';
  }
  if (!node.properties.anchor.empty()) {
    copied_bytes_ += (anchors_[node.properties.anchor] = out_.substr(node.start)).size();
  }
  if (open_.empty()) {
    ++documents_;
  } else {
    Node& parent = open_.back();
    ++parent.size;
    parent.has_key = false;
    if (const std::size_t start = std::exchange(parent.merge_start, 0)) {
      parent.merged = out_.substr(start);
      copied_bytes_ += parent.merged.size();
      out_.resize(start);
    }
  }
  return out_.size() + copied_bytes_ <= max_bytes_;
}

/// A mapping's own keys win, and then those of the earliest mapping merged.
bool YamlWriter::merge(const Node& mapping) {
  const auto sources =
      json::Document::parse(mapping.merged.starts_with('[') ? mapping.merged : '[' + mapping.merged + ']');
  if (!sources || !std::ranges::all_of(sources->root(), &json::Value::is_object)) {
    return false;
  }
  std::unordered_set<std::size_t> taken(mapping.key_hashes.begin(), mapping.key_hashes.end());
  for (const json::Value source : sources->root()) {
    for (const json::Value member : source) {
      if (taken.insert(hash_of(member.key())).second) {
        out_ += fmt::format("{}\"{}\":{}", out_.back() == '{' ? "" : ",", member.escaped_key(), member.raw());
      }
    }
  }
  return true;
}

}  // namespace weir::results::formats
