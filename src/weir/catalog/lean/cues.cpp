#include "weir/catalog/lean/cues.hpp"

#include <algorithm>
#include <string>

#include "weir/base/text.hpp"

namespace weir::catalog {
namespace {

/// Lower case, with a space for all ASCII punctuation and at both ends, so that a cue can ask for a whole
/// word.
std::string spaced(std::string_view sentence) {
  std::string text = ' ' + to_lower(sentence) + ' ';
  std::ranges::replace_if(
      text, [](char c) { return static_cast<unsigned char>(c) < 0x80 && !is_alnum(c) && c != '_'; }, ' ');
  return text;
}

/// `cues` are separated by `|`.
bool has_cue(std::string_view text, std::string_view cues) {
  return std::ranges::any_of(split(cues, '|'), [text](std::string_view cue) { return contains(text, cue); });
}

bool opens_with_cue(std::string_view sentence, std::string_view cues) {
  const std::string text = ' ' + std::string(trim(spaced(sentence))) + ' ';
  return std::ranges::any_of(split(cues, '|'),
                             [&text](std::string_view cue) { return text.starts_with(cue); });
}

constexpr std::string_view rules =
    " must | never | only | cannot |n t |n’t | not | no | requir| mandatory | avoid | unless | instead | "
    "always | should "
    "| either | exclusive| precedence | ignored | except | make sure | ensure | be sure | needs | need to | "
    "has to "
    "| have to | before | beforehand | first call| call first| first use | prerequisite| at most | at least "
    "| exactly "
    "| limited | restricted | forbidden | prohibited | unsupported | case sensitive | fails | will fail | "
    "reject"
    "|必须|必填|必需|务必|不要|不能|不可|不得|不支持|不会|不应|不适用|不允许|不含|不包|无法|禁止|严禁|勿|仅|"
    "只|须|需要|需先|请先|"
    "确保|否则|除非|互斥|二选一|最多|至多|至少|最少|上限|下限|超过|限制|范围";

constexpr std::string_view warnings =
    " warning| caution| careful| danger| beware | important| critical| note | attention | irreversibl| "
    "permanent"
    "| destructive | destroy| overwrit| erase| wipe| lost | loses | undone | unrecoverable | unsafe | risk| "
    "deprecat"
    "| side effect| confirm| costs | charge| billed | billing | credits | quota| rate limit| expire| "
    "sensitive | secret"
    "| publicly | deletes | removes | discards | replaces | immediately | truncat| slow | expensive "
    "|⚠|注意|警告|危险|谨慎|小心|重要|永久|覆盖|清空|丢失|废弃|弃用|确认|计费|收费|费用|扣费|配额|限频|过期|"
    "失效|敏感|风险|会删除|将删除|立即";

}  // namespace

bool states_constraint(std::string_view sentence) {
  const std::string text = spaced(sentence);
  // These say what may be left out, which is no rule.
  if (opens_with_cue(sentence, " if not | when not | if no | if omitted ")) {
    return has_cue(text, warnings) || has_cue(text, " must | requir| all ");
  }
  return has_cue(text, rules) || has_cue(text, warnings) ||
         (std::ranges::any_of(text, is_digit) &&
          has_cue(text, " max| min | minimum | up to | limit| between | range | capped |最大|最小"));
}

bool states_use(std::string_view sentence) {
  return opens_with_cue(sentence, " use | prefer | call ") ||
         has_cue(spaced(sentence),
                 " best for | when to use| use when | used when | use this | use it "
                 "|适用|适合|用于|使用场景|优先");
}

bool states_default(std::string_view sentence) {
  return has_cue(
      spaced(sentence),
      " default| omit| if not | when not | if no | leave | if empty | unset |默认|不填|不传|未传|留空|缺省");
}

bool states_form(std::string_view sentence) {
  return has_cue(spaced(sentence),
                 " format| syntax | separated | iso | rfc| utc | seconds | milliseconds | bytes | based | "
                 "indexed | absolute "
                 "| relative | encoded | json | regex| glob | returned by | obtained | from the | from a | "
                 "previous | use "
                 "| pass | provide | values | options | one of | supports | accepts | can be "
                 "|格式|分隔|单位|时间戳|可选值|取值|传入|获取|支持");
}

bool is_example(std::string_view sentence) {
  return opens_with_cue(
      sentence,
      " example| e g | eg | for example | for instance | such as | usage example| prompt example| sample "
      "| 示例| 例如| 比如| 举例| 如：");
}

bool introduces_output(std::string_view heading) {
  return has_cue(spaced(heading), " example| returns | response| output | raises | includes |示例|返回");
}

}  // namespace weir::catalog
