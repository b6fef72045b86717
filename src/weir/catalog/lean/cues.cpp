#include "weir/catalog/lean/cues.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "weir/base/text.hpp"

namespace weir::catalog {
namespace {

/// A sentence in lower case, with a space for all ASCII punctuation and one at each end, so that a cue can
/// ask for the start or the end of a word.
struct Wording {
  explicit Wording(std::string_view sentence) {
    std::string words = to_lower(sentence);
    std::ranges::replace_if(
        words, [](char c) { return static_cast<unsigned char>(c) < 0x80 && !is_alnum(c) && c != '_'; }, ' ');
    text = ' ' + std::string(trim(words)) + ' ';
  }

  std::string text;
};

class Cues {
public:
  /// They are separated by `|`, and each has two bytes or more.
  explicit Cues(std::string_view cues) {
    for (const std::string_view cue : split(cues, '|')) {
      by_second_byte_[static_cast<unsigned char>(cue[1])].push_back(cue);
    }
  }

  bool open(const Wording& wording) const { return start(wording.text); }

  bool are_in(const Wording& wording) const {
    for (std::string_view rest = wording.text; rest.size() > 1; rest.remove_prefix(1)) {
      if (start(rest)) {
        return true;
      }
    }
    return false;
  }

private:
  bool start(std::string_view text) const {
    return std::ranges::any_of(
        by_second_byte_[static_cast<unsigned char>(text[1])],
        [text](std::string_view cue) { return cue[0] == text[0] && text.starts_with(cue); });
  }

  std::array<std::vector<std::string_view>, 256> by_second_byte_;
};

}  // namespace

bool warns(std::string_view sentence) {
  static const Cues warnings(
      " warning| caution| careful| danger| beware | important| critical| note | attention | irreversibl"
      "| permanent| destructive | destroy| overwrit| erase| wipe| lost | loses | undone | unrecoverable "
      "| unsafe | risk| deprecat| side effect| confirm| costs | charge| billed | billing | credits | quota"
      "| rate limit| expire| sensitive | secret| publicly | deletes | removes | discards | replaces "
      "| deleted | removed | discarded | replaced | notifies | immediately | truncat| slow | expensive "
      "|⚠|注意|警告|危险|谨慎|慎用|小心|重要|永久|覆盖|清空|丢失|废弃|弃用|确认|计费|收费|费用|扣费"
      "|配额|限频|过期|失效|敏感|风险|会删除|将删除|被删除|一并删除|立即");
  return warnings.are_in(Wording(sentence));
}

bool praises(std::string_view sentence) {
  static const Cues openings(
      " perfect for | great for | ideal for | excellent for | essential for | this tool is essential "
      "| this is more efficient | this is the most ");
  return openings.open(Wording(sentence));
}

bool states_constraint(std::string_view sentence) {
  static const Cues rules(
      " must | never | only | cannot |n t |n’t | not | requir| mandatory | avoid | unless | instead "
      "| always | should | either | exclusive| precedence | ignored | except | make sure | ensure | be sure "
      "| needs | need to | has to | have to | before | beforehand | first call| call first| first use "
      "| prerequisite| at most | at least | exactly | limited | restricted | forbidden | prohibited "
      "| no more | is no | has no | with no | no longer | no effect | already exists | rather than "
      "| unsupported | fails | will fail | reject"
      "|必须|必填|必需|务必|不要|不能|不可|不得|不支持|不会|不应|不适用|不允许|不含|不包|无法|禁止|严禁"
      "|勿|仅|只|须|需要|需先|请先|确保|除非|互斥|二选一|最多|至多|至少|最少|上限|下限|超过|限制|范围");
  static const Cues bounds(
      " max| min | minimum | up to | limit| between | range | capped | per second | per minute "
      "| per hour | per day |最大|最小|最长|最短|以内");
  static const Cues conditions(" if | when ");
  static const Cues omissions(
      " if not | when not | if no | omitted | not specified | not provided | not given ");
  static const Cues consequences(" must | requir| all | only | cannot | fail");
  const Wording wording(sentence);
  // What happens to a parameter that is left out is seldom a rule, though it says `not`.
  const bool is_omission = conditions.open(wording) && omissions.are_in(wording);
  const bool is_rule = !praises(sentence) && (is_omission ? consequences : rules).are_in(wording);
  return is_rule || warns(sentence) || (std::ranges::any_of(sentence, is_digit) && bounds.are_in(wording));
}

bool states_use(std::string_view sentence) {
  static const Cues openings(
      " use | prefer | call | supports | can | it can | allows | optionally | get | list | create "
      "| update | delete | search | 支持| 可");
  static const Cues uses(
      " best for | when to use| use when | used when | use this | use it | also "
      "|适用|适合|用于|使用场景|优先|还可|也可|还支持");
  const Wording wording(sentence);
  return openings.open(wording) || uses.are_in(wording);
}

bool states_default(std::string_view sentence) {
  static const Cues defaults(
      " default| omit| if not | when not | if no | leave | if empty | unset "
      "|默认|不填|不传|未传|留空|缺省");
  return defaults.are_in(Wording(sentence));
}

bool is_technical(std::string_view sentence) {
  static const Cues pointers(" see | learn more| for more | 了解| 详情| 参考| 参见");
  static const Cues cases(" if | when | for | 如果| 若| 当");
  static const Cues forms(
      " exclud| remove | inclusive| skip| ignor| disabl| hide| without | format| syntax | separated | iso | "
      "rfc| utc "
      "| seconds | milliseconds | bytes | based | indexed | absolute | relative | encoded | json | regex| "
      "glob "
      "| returned by | obtained | from the | from a | previous | use | pass | provide | values | options "
      "| one of | supports | accepts | can be |格式|分隔|单位|时间戳|可选值|取值|传入|获取|支持");
  const Wording wording(sentence);
  const bool has_literal =
      sentence.find_first_of("0123456789`\"=<{_") != std::string_view::npos || contains(sentence, " '");
  return (!pointers.open(wording) &&
          (has_literal || cases.open(wording) || forms.are_in(wording) || states_default(sentence))) ||
         states_constraint(sentence);
}

bool is_example(std::string_view sentence) {
  static const Cues examples(
      " example| e g | eg | for example | for instance | such as | usage example"
      "| prompt example| sample | 示例| 例如| 比如| 举例| 如：");
  return examples.open(Wording(sentence));
}

bool introduces_output(std::string_view heading) {
  static const Cues outputs(" example| returns | response| output | raises | includes |示例|返回");
  return outputs.are_in(Wording(heading));
}

}  // namespace weir::catalog
