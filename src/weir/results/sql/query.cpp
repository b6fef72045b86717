// SQLite itself says which table or column is missing; each is then looked for, and the query prepared again.
#include "weir/results/sql/query.hpp"

#include <algorithm>
#include <set>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/results/page/cursor.hpp"
#include "weir/results/sql/answer.hpp"

namespace weir::results::sql {
namespace {

constexpr std::size_t max_query_bytes = 100'000;
constexpr std::size_t max_error_bytes = 1000;

std::optional<std::string_view> after(std::string_view prefix, std::string_view message) {
  return message.starts_with(prefix) ? std::optional(message.substr(prefix.size())) : std::nullopt;
}

class Session {
public:
  Session(std::string_view select, const Source& table, const FindSource& find_source, const Limits& limits)
      : query_(select), find_source_(find_source), limits_(limits), allowance_(limits), schema_(allowance_) {
    schema_.add_table("t", table);
  }

  Result<Answer> answer() {
    if (!query_[0].is({"select", "with", "values"})) {
      return fail(only_select());
    }
    while (true) {
      auto answer = attempt();
      if (answer) {
        return answer;
      }
      if (const auto supplied = supply(without_case_marks(answer.error().message)); !supplied) {
        return fail("{}", utf8::repair(utf8::prefix(supplied.error().message, max_error_bytes)));
      }
    }
  }

private:
  Result<Answer> attempt() {
    const auto bound = schema_.bind(query_);
    if (!bound) {
      return fail(bound.error());
    }
    Sandbox sandbox(allowance_);
    for (Table& table : schema_.tables()) {
      sandbox.attach(table);
    }
    const auto statement = sandbox.prepare(bound->sql());
    if (!statement) {
      return fail(statement.error());
    }
    return run(*bound, statement->get(), sandbox, schema_, limits_);
  }

  /// Supplies what SQLite missed, or else says what to write.
  Result<> supply(const std::string& message) {
    if (const auto table = after("no such table: ", message)) {
      return supply_table(std::string(*table));
    }
    if (const auto column = after("no such column: ", message)) {
      return supply_column(*column);
    }
    return fail("{}{}", message, advice_on(message));
  }

  Result<> supply_table(const std::string& name) {
    const auto is_known = [&](const Table& table) { return table.name() == name; };
    if (!find_source_ || !is_result_id(name) || std::ranges::any_of(schema_.tables(), is_known)) {
      return fail(
          "no table {}; this result is t, another is named by its id, and an array is read with "
          "json_each(t.field)",
          name);
    }
    auto source = find_source_(name);
    if (!source) {
      return fail(source.error());
    }
    schema_.add_table(name, others_.emplace_back(*std::move(source)));
    return {};
  }

  Result<> supply_column(std::string_view written) {
    for (std::size_t i = 0; i < query_.size(); ++i) {
      const std::string& name = query_[i].text;
      const bool is_qualified = query_[i - 1].is({"."});
      if (!query_.may_be_column(i) || written != (is_qualified ? query_[i - 2].text + '.' + name : name)) {
        continue;
      }
      if (!looked_for_.emplace(name, schema_.tables().size()).second) {
        break;
      }
      const auto resolved = schema_.resolve(name);
      if (resolved || (is_qualified && is_element(query_[i - 2].text))) {
        return {};
      }
      return fail("{}{}", resolved.error().message, advice_on_quotes(i));
    }
    const std::size_t dot = written.find('.');
    if (dot != std::string_view::npos && is_element(written.substr(0, dot))) {
      const std::string_view member = written.substr(dot + 1);
      return fail("no column {}; json_each gives key and value, so write {}.value->>{}", written,
                  written.substr(0, dot),
                  quoted("$." + std::string(after("value.", member).value_or(member)), '\''));
    }
    return fail("no column {} in that part of the query; check which table or subquery has it", written);
  }

  std::string advice_on_quotes(std::size_t name) const {
    if (query_[name - 1].is({"=", "==", "!=", "<>", "<", "<=", ">", ">=", "like", "when", "then", "else"}) ||
        query_[name - 2].is({"in"})) {
      return fmt::format("; a string takes single quotes: {}", quoted(query_[name].text, '\''));
    }
    const Token& next = query_[name + 1];
    return next.is({"-", "/"}) || next.kind == Token::Kind::name
               ? "; a column with spaces or punctuation takes double quotes"
               : "";
  }

  /// Whether this is the alias of a call of json_each.
  bool is_element(std::string_view alias) const {
    for (std::size_t call = 0; call < query_.size(); ++call) {
      if (query_[call].is({"json_each", "json_tree"})) {
        std::size_t end = call + 2;
        while (query_[end].depth > query_[call].depth) {
          ++end;
        }
        if (query_[query_[end + 1].is({"as"}) ? end + 2 : end + 1].text == alias) {
          return true;
        }
      }
    }
    return false;
  }

  std::string advice_on(std::string_view message) const {
    if (const auto column = after("ambiguous column name: ", message)) {
      return fmt::format("; name its table, as in t.{}", quoted(*column));
    }
    if (message == "malformed JSON") {
      return "; json_each and ->> need an array or an object, so guard them with json_valid()";
    }
    if (message.starts_with("no such function: ") || message == R"(unrecognized token: ":")") {
      return "; this is SQLite: strftime('%Y', x), datetime('now', '-7 days'), a || b, group_concat(x), "
             "cast(x as real), x regexp 'a', json_each(array)";
    }
    if (message == "integer overflow") {
      return "; total() gives a rounded sum";
    }
    if (!message.ends_with("syntax error")) {
      return "";
    }
    for (std::size_t i = 0; i < query_.size(); ++i) {
      const Token& token = query_[i];
      const bool is_blamed =
          contains(message, quoted(token.sql)) || contains(message, quoted(query_[i + 1].sql));
      if (is_blamed && token.kind == Token::Kind::keyword && !schema_.columns_named(token.text).empty()) {
        return fmt::format("; {} is a keyword, so write the column as {}", token.text, quoted(token.text));
      }
    }
    return "; this is SQLite (limit 5, datetime('now', '-7 days'), like '%a%'), and a column with spaces or "
           "punctuation takes double quotes";
  }

  Tokens query_;
  const FindSource& find_source_;
  const Limits& limits_;
  Allowance allowance_;
  std::deque<Source> others_;
  Schema schema_;
  /// Each name, and how many tables there were to look in.
  std::set<std::pair<std::string, std::size_t>> looked_for_;
};

}  // namespace

Result<Answer> query(std::string_view select, const Source& table, const FindSource& find_source,
                     const Limits& limits) {
  if (select.size() > max_query_bytes) {
    return fail("the query is longer than the limit of {} bytes", max_query_bytes);
  }
  return Session(select, table, find_source, limits).answer();
}

}  // namespace weir::results::sql
