#include "weir/results/records/upstream.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "weir/base/text.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/records/neighbours.hpp"
#include "weir/results/records/parameters.hpp"
#include "weir/results/records/shape.hpp"
#include "weir/results/records/signals.hpp"

namespace weir::results::records {
namespace {

using Kind = Parameter::Kind;

constexpr std::array usual_page_sizes = {10, 20, 25, 30, 50, 100, 200, 250, 500, 1000};
constexpr std::int64_t least_cap = 50;

std::string percent_decode(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = text.data() + i + 1;
    // Only ASCII, since other bytes need not make UTF-8.
    if (text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2 && byte < 0x80) {
      decoded += static_cast<char>(byte);
      i += 2;
    } else {
      decoded += text[i];
    }
  }
  return decoded;
}

/// Where one page stands in the server's list.
class Position {
public:
  Position(const List& list, json::Value arguments, json::Value input_schema)
      : list_(list),
        count_(std::ssize(list.records)),
        signals_(read_signals(list)),
        parameters_(arguments, input_schema) {
    const Parameter* limit = parameters_.find(Kind::limit);
    // A server may grant less than was asked for, and then says so.
    limit_ = signals_.page_size || limit == nullptr ? signals_.page_size : limit->number();
  }

  std::optional<std::int64_t> total() const {
    return signals_.total >= count_ ? signals_.total : std::nullopt;
  }

  Extent extent() const {
    const std::optional<bool> more = has_more();
    if (more == true || total() > count_ || signals_.is_cut_short || (is_later_page() && total() != count_)) {
      return Extent::partial;
    }
    if (more == false) {
      return Extent::complete;
    }
    if (is_full()) {
      return Extent::possibly_partial;
    }
    return limit_ > count_ && !list_.in_document() ? Extent::complete : Extent::unknown;
  }

  std::string next_arguments() const {
    if (!has_more().value_or(is_full() || total() > count_)) {
      return {};
    }
    for (const auto way :
         {&Position::by_cursor, &Position::by_url, &Position::by_count, &Position::by_last_id}) {
      if (std::string arguments = (this->*way)(); !arguments.empty()) {
        return arguments;
      }
    }
    return {};
  }

private:
  /// How many pages or records the call passed over.
  std::int64_t skipped(Kind kind) const {
    const Parameter* parameter = parameters_.find(kind);
    return parameter == nullptr ? 0 : parameter->number().value_or(parameter->origin()) - parameter->origin();
  }

  bool uses(Kind kind) const {
    const Parameter* parameter = parameters_.find(kind);
    return parameter != nullptr && is_filled(parameter->argument);
  }

  bool is_later_page() const {
    return skipped(Kind::offset) > 0 || skipped(Kind::page) > 0 || uses(Kind::cursor) || uses(Kind::after_id);
  }

  bool is_full() const {
    if (count_ == 0 || limit_ == count_ || list_.in_document()) {
      return count_ > 0 && limit_ == count_;
    }
    // A round number suggests a limit that the call did not set: a default, or a cap on what it asked for.
    const bool is_round = std::ranges::count(usual_page_sizes, count_) > 0;
    if (limit_) {
      return is_round && count_ >= least_cap && count_ < limit_ && !signals_.page_size;
    }
    const bool pages = std::ranges::any_of(std::array{Kind::limit, Kind::page, Kind::offset, Kind::cursor},
                                           [&](Kind kind) { return parameters_.find(kind) != nullptr; });
    return signals_.next_cursor || (pages && is_round);
  }

  std::optional<bool> has_more() const {
    if (signals_.has_more) {
      return signals_.has_more;
    }
    if (total() == count_) {
      return signals_.is_cut_short ? std::nullopt : std::optional(false);
    }
    if (signals_.page && signals_.pages) {
      const Parameter* page = parameters_.find(Kind::page);
      const bool from_zero = signals_.page == 0 || (page != nullptr && page->origin() == 0);
      return *signals_.page + (from_zero ? 1 : 0) < *signals_.pages;
    }
    if (!total() || uses(Kind::cursor) || uses(Kind::after_id) || (skipped(Kind::page) > 0 && !limit_)) {
      return std::nullopt;
    }
    const std::int64_t before = uses(Kind::offset) ? skipped(Kind::offset)
                                : uses(Kind::page) ? skipped(Kind::page) * limit_.value_or(0)
                                                   : signals_.offset.value_or(0);
    return count_ > 0 && before + count_ < *total();
  }

  std::string by_cursor() const {
    if (!signals_.next_cursor) {
      return {};
    }
    const Parameter* parameter = parameters_.find_position(signals_.next_cursor.key());
    for (const Kind kind : {Kind::cursor, Kind::after_id, Kind::page, Kind::offset}) {
      const Parameter* other = parameter == nullptr ? parameters_.find(kind) : nullptr;
      const bool fits = other != nullptr && (kind == Kind::cursor || other->takes("string"));
      parameter = fits ? other : parameter;
    }
    return parameter == nullptr ? "" : parameters_.set(*parameter, signals_.next_cursor.compact());
  }

  std::string by_url() const {
    const std::string url = signals_.next_url.string();
    for (const std::string_view pair : split(std::string_view(url).substr(url.find('?') + 1), '&')) {
      const std::size_t equals = pair.find('=');
      const Parameter* parameter = parameters_.find_position(percent_decode(pair.substr(0, equals)));
      if (parameter != nullptr && equals != std::string_view::npos) {
        return parameters_.set(*parameter, json::quote(percent_decode(pair.substr(equals + 1))));
      }
    }
    return {};
  }

  std::string by_count() const {
    const Parameter* offset = parameters_.find(Kind::offset);
    const Parameter* page = parameters_.find(Kind::page);
    if (uses(Kind::cursor) || count_ == 0) {
      return {};
    }
    if (offset != nullptr && !uses(Kind::page)) {
      const std::int64_t next = offset->origin() + skipped(Kind::offset) + count_;
      return parameters_.set(*offset, std::to_string(signals_.next_offset.value_or(next)));
    }
    if (page == nullptr) {
      return {};
    }
    // Pages that were joined count as several.
    const std::int64_t held = limit_ > 0 && count_ % *limit_ == 0 ? count_ / *limit_ : 1;
    const std::int64_t next =
        signals_.page ? *signals_.page + 1 : page->origin() + skipped(Kind::page) + held;
    return parameters_.set(*page, std::to_string(signals_.next_page.value_or(next)));
  }

  std::string by_last_id() const {
    const Parameter* parameter = parameters_.find(Kind::after_id);
    const json::Value id = count_ == 0 ? json::Value() : list_.records.back()["id"];
    return parameter == nullptr || !is_filled(id) ? "" : parameters_.set(*parameter, id.compact());
  }

  const List& list_;
  std::int64_t count_;
  Signals signals_;
  Parameters parameters_;
  std::optional<std::int64_t> limit_;
};

}  // namespace

Upstream read_upstream(const List& list, json::Value arguments, json::Value input_schema) {
  const Position position(list, arguments, input_schema);
  auto [shown, left_out] = sort_neighbours(list);
  return {std::move(shown), std::move(left_out), position.extent(), position.total(),
          position.next_arguments()};
}

std::optional<Limit> find_limit(json::Value arguments, json::Value input_schema) {
  const Parameters parameters(arguments, input_schema);
  const Parameter* limit = parameters.find(Kind::limit);
  if (limit == nullptr || !limit->group.empty()) {
    return std::nullopt;
  }
  return Limit{limit->name, limit->number(), count_in(limit->schema["maximum"])};
}

}  // namespace weir::results::records
