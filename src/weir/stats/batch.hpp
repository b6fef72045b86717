// Events reduced to figures and names, waiting to be written.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "weir/stats/event.hpp"

namespace weir::stats {

struct Figures {
  std::int64_t calls = 0;
  /// Of `calls`: those through `call_read` and its like.
  std::int64_t indirect_calls = 0;
  /// Calls of `read_result`.
  std::int64_t reads = 0;
  /// Tokens from servers, to hosts, and for the reads.
  std::int64_t in = 0;
  std::int64_t out = 0;
  std::int64_t read = 0;

  std::int64_t saved() const { return in - out - read; }
  Figures& operator+=(const Figures& other);
};

struct Usage {
  /// Such as 2027-01-31, in local time.
  std::string day;
  ToolName name;
  /// The NAME in `[tools.NAME]`; empty for what is no server's tool.
  std::string setting;

  auto operator<=>(const Usage&) const = default;
};

/// A stored result, so that reading it can be charged to its tool.
struct Kept {
  /// A hash of its id, which opens nothing.
  std::int64_t result = 0;
  Usage usage;
  /// It is a list whose columns a setting could choose.
  bool is_table = false;
  /// Those that weir or the user chose; empty if the model did.
  std::vector<std::string> columns;
  std::string list_path;
};

/// What a model asked of a stored result, in the call itself or in a read.
struct Ask {
  std::int64_t result = 0;
  std::vector<std::string> fields;
  /// As `fields` is, once the place of the result's list is known.
  std::string path;
};

struct Read {
  std::int64_t result = 0;
  std::string day;
  std::int64_t tokens = 0;
};

class Batch {
public:
  void add(const Call& call, const std::string& day);
  void add(const Listing& listing, const std::string& day);

  std::size_t size() const { return usage.size() + kept.size() + asks.size() + reads.size(); }

  std::map<Usage, Figures> usage;
  std::vector<Kept> kept;
  std::vector<Ask> asks;
  std::vector<Read> reads;

private:
  void add_read(const Call& call, const std::string& day, std::int64_t tokens);
  void add_page(const Call& call, const Usage& source);
};

/// The local date, so many days ago.
std::string day_before(int days);

}  // namespace weir::stats
