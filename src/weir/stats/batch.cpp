#include "weir/stats/batch.hpp"

#include <algorithm>

#include <fmt/chrono.h>

#include "weir/base/hash.hpp"
#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/json/build.hpp"
#include "weir/results/read/query.hpp"
#include "weir/results/shaper.hpp"
#include "weir/results/source/origin.hpp"
#include "weir/stats/asked.hpp"
#include "weir/stats/measure.hpp"

namespace weir::stats {
namespace {

constexpr std::size_t longest_name = 128;
constexpr std::size_t most_fields = 24;

std::int64_t hash_of(std::string_view result) {
  return static_cast<std::int64_t>(stable_hash(result));
}

std::int64_t count(const Body& body) {
  return static_cast<std::int64_t>(tokens_of(body));
}

/// What the model wrote to call one of weir's own tools is part of weir's cost.
std::int64_t count_arguments(const Call& call) {
  return count({json::Object().add("structuredContent", call.arguments).document()});
}

bool is_untouched(const Call& call) {
  return call.received.size() == 1 &&
         call.received.front().document.root().raw().data() == call.sent.document.root().raw().data();
}

bool has_failed(const Body& body) {
  return body.is_error || body.document["isError"].is_true();
}

Usage usage_of(const std::string& day, const ToolName& name) {
  return {day,
          {std::string(utf8::prefix(name.server, longest_name)),
           std::string(utf8::prefix(name.tool, longest_name))}};
}

std::string setting_for(const Call& call) {
  const std::string name = call.is_server_named ? call.name.server + '_' + call.name.tool : call.name.tool;
  // A glob has no way to match a star alone, and a slash marks a resource or a prompt.
  return name.size() > longest_name || name.find_first_of("*/") != std::string::npos ? "" : name;
}

std::vector<std::string> plain_fields(std::string_view sql, const std::vector<std::string>& listed) {
  std::vector<std::string> fields = sql.empty() ? listed : fields_in_sql(sql);
  std::erase_if(fields, [](const std::string& field) { return !is_plain_field(field); });
  fields.resize(std::min(fields.size(), most_fields));
  return fields;
}

}  // namespace

Figures& Figures::operator+=(const Figures& other) {
  calls += other.calls;
  indirect_calls += other.indirect_calls;
  reads += other.reads;
  in += other.in;
  out += other.out;
  read += other.read;
  return *this;
}

void Batch::add(const Call& call, const std::string& day) {
  const std::int64_t sent = count(call.sent);
  if (call.received.empty()) {
    const std::int64_t cost = sent + count_arguments(call);
    if (call.name.tool == results::read_tool_name) {
      add_read(call, day, cost);
    } else {
      usage[usage_of(day, call.name)] += {.calls = 1, .out = cost};
    }
    return;
  }
  Usage source = usage_of(day, call.name);
  source.setting = setting_for(call);
  Figures& figures = usage[source];
  figures += {.calls = 1, .indirect_calls = call.is_through_call_tool ? 1 : 0, .out = sent};
  if (is_untouched(call)) {
    figures.in += sent;
    return;
  }
  for (const Body& body : call.received) {
    figures.in += count(body);
  }
  add_page(call, source);
}

void Batch::add_page(const Call& call, const Usage& source) {
  auto page = read_first_page(call.sent);
  if (!page) {
    return;
  }
  Kept& result = kept.emplace_back(Kept{.result = hash_of(page->result), .usage = source});
  // The next file has other columns.
  if (page->view_failed || results::names_a_file(call.arguments.root())) {
    return;
  }
  if (!call.sql.empty() || (!call.fields.empty() && !page->columns.empty())) {
    asks.push_back({result.result, plain_fields(call.sql, call.fields)});
    result.is_table = !asks.back().fields.empty();
  } else if (page->columns.size() <= most_fields && !page->columns.empty()) {
    result.is_table = true;
    result.columns = std::move(page->columns);
    std::erase_if(result.columns, [](const std::string& column) { return column.size() > longest_name; });
  }
  result.list_path = utf8::prefix(page->list_path, longest_name);
}

void Batch::add_read(const Call& call, const std::string& day, std::int64_t tokens) {
  const auto request = results::ReadRequest::parse(call.arguments.root());
  // A request that cannot be parsed may still name its result.
  const std::int64_t result = hash_of(request ? request->result : call.arguments["result"].string());
  reads.push_back({result, day, tokens});
  if (!request || has_failed(call.sent) || request->cursor) {
    return;
  }
  const results::Query& query = request->query;
  // With a path, `sql` and `fields` are about some other list.
  if (query.path.empty()) {
    asks.push_back({result, plain_fields(query.sql, query.fields)});
  } else if (query.sql.empty() && query.fields.empty()) {
    asks.push_back({.result = result, .path = std::string(utf8::prefix(query.path, 2 * longest_name))});
  }
}

void Batch::add(const Listing& listing, const std::string& day) {
  for (const auto& [server, tokens] : tokens_of(listing)) {
    usage[usage_of(day, {.server = server})] +=
        {.in = static_cast<std::int64_t>(tokens.original), .out = static_cast<std::int64_t>(tokens.listed)};
  }
}

std::string day_before(int days) {
  const auto then = std::chrono::system_clock::now() - std::chrono::days(days);
  return fmt::format("{:%F}", fmt::localtime(std::chrono::system_clock::to_time_t(then)));
}

}  // namespace weir::stats
