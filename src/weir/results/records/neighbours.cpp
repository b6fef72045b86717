#include "weir/results/records/neighbours.hpp"

#include <unordered_set>

#include "weir/json/build.hpp"
#include "weir/results/records/field.hpp"
#include "weir/results/records/shape.hpp"
#include "weir/results/records/side.hpp"

namespace weir::results::records {
namespace {

// In bytes. A cursor may be long, and is of no use in part.
constexpr std::size_t longest_paging = 1500;
constexpr std::size_t longest_status = 300;
constexpr std::size_t longest_content = 60;
constexpr std::size_t members_room = 2500;
constexpr std::size_t most_inner = 16;

class Sorter {
public:
  explicit Sorter(bool in_document) : in_document_(in_document) {}

  Neighbours sort(const List& list) && {
    for (const Member& member : list.first_others()) {
      sort(member, false);
    }
    left_out_.insert(left_out_.end(), list.others.begin() + std::ssize(list.first_others()),
                     list.others.end());
    return {shown_.empty() ? "" : shown_.text(), std::move(left_out_)};
  }

private:
  std::size_t longest_shown(json::Value member, bool is_inner) const {
    switch (side_of(member)) {
      case Side::paging:
        return member.is_object() && !is_inner ? longest_status : longest_paging;
      case Side::status:
        return in_document_ ? 0 : longest_status;
      case Side::content:
        return in_document_ || is_inner || !is_filled(member) ? 0 : longest_content;
      default:
        return 0;
    }
  }

  void sort(const Member& member, bool is_inner) {
    const json::Value value = member.value;
    const std::size_t longest = used_ < members_room ? longest_shown(value, is_inner) : 0;
    // White space may make it several times its size, but not a hundred.
    const bool could_fit = value.raw().size() < 100 * longest;
    std::string text = could_fit ? value.compact() : std::string();
    if (could_fit && text.size() + value.escaped_key().size() <= longest) {
      used_ += member.path.size() + text.size();
      const bool is_new = keys_.insert(value.escaped_key()).second;
      shown_.add(is_new && !is_inner ? value.key() : member.path, json::Raw{std::move(text)});
    } else if (!is_inner && value.is_object() && side_of(value) == Side::paging &&
               value.size() <= most_inner) {
      // A large `meta` is seldom all paging.
      for (const json::Value inner : value) {
        sort({member_path(member.path, inner.key()), inner}, true);
      }
    } else {
      left_out_.push_back(member);
    }
  }

  bool in_document_;
  std::vector<Member> left_out_;
  json::Object shown_;
  std::unordered_set<std::string_view> keys_;
  std::size_t used_ = 0;
};

}  // namespace

Neighbours sort_neighbours(const List& list) {
  return Sorter(list.in_document()).sort(list);
}

}  // namespace weir::results::records
