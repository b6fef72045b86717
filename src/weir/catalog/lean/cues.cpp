#include "weir/catalog/lean/cues.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <string>
#include <vector>

#include "weir/base/text.hpp"

namespace weir::catalog {
namespace {

enum Kind {
  danger,
  notice,
  praise,
  hard_rule,
  soft_rule,
  bound,
  question,
  condition,
  omission,
  consequence,
  use_opening,
  use,
  fallback,
  pointer,
  case_opening,
  form,
  choices,
  negation,
  handling,
  example,
  output,
  kinds
};

/// Cues are separated by `|`, and each has three bytes or more. A space stands for the edge of a word.
constexpr std::pair<Kind, std::string_view> cue_lists[] = {
    {danger,
     " warning| caution| careful| danger| beware | irreversibl| permanent| destructive | destroy| overwrit"
     "| erase| wipe| lost | loses | undone | unrecoverable | unsafe | risk| deprecat| side effect| confirm"
     "| costs | charge| billed | billing | credits | quota| rate limit| sensitive | secret| publicly "
     "| deletes | removes | discards | replaces | deleted | removed | discarded | replaced | notifies "
     "| remove all | delete all | replace all | replace existing | expensive "
     "|⚠|警告|危险|谨慎|慎用|小心|永久|覆盖|清空|丢失|废弃|弃用|确认|计费|收费|费用|扣费"
     "|配额|限频|敏感|风险|会删除|将删除|被删除|一并删除"},
    {notice,
     " important| critical| note | attention | expire| immediately | truncat| slow "
     "|注意|重要|过期|失效|立即"},
    {praise,
     " perfect for | great for | ideal for | excellent for | essential for | this tool is essential "
     "| this is more efficient | this is the most "},
    {hard_rule,
     " must | never | cannot | can not | can t | do not | don t | does not | require| mandatory | either "
     "| exclusive| incompatible | not both | not supported | unsupported | not valid | make sure | be sure "
     "| has to | have to | needs to | first call| call first| first use | prerequisite| at most | at least "
     "| exactly | forbidden | prohibited | no more | fails | will fail | reject| only | limited | restricted "
     "|必须|必填|必需|务必|不要|不能|不可|不得|不支持|不允许|禁止|严禁|勿|须|需先|请先|互斥|二选一"
     "|最多|至多|至少|最少|仅|只能"},
    {soft_rule,
     "n t |n’t | not | avoid | unless | instead | always | should | precedence | ignored | except | ensure "
     "| needs | need to | before | beforehand | is no | has no | with no | no longer | no effect "
     "| already exists | rather than "
     "|不会|不应|不适用|不含|不包|无法|只|需要|确保|除非|上限|下限|超过|限制|范围"},
    {bound,
     " max| min | minimum | up to | limit| between | range | capped | per second | per minute | per hour "
     "| per day |最大|最小|最长|最短|以内"},
    {question, " whether "},
    {condition, " if | when "},
    {omission, " if not | when not | if no | omitted | not specified | not provided | not given "},
    {consequence, " must | requir| all | only | cannot | fail"},
    {use_opening,
     " use | prefer | call | supports | can | it can | allows | optionally | get | list | create | update "
     "| delete | search | 支持| 可"},
    {use,
     " best for | when to use| use when | used when | use this | use it | also "
     "|适用|适合|用于|使用场景|优先|还可|也可|还支持"},
    {fallback,
     " default| omit| if not | when not | if no | leave | if empty | unset |默认|不填|不传|未传|留空|缺省"},
    {pointer, " see | learn more| for more | 了解| 详情| 参考| 参见| 详见| 点击"},
    {case_opening, " if | when | for | 如果| 若| 当"},
    {form,
     " format| syntax | separated | iso | rfc| utc | yyyy| seconds | milliseconds | microseconds | minutes "
     "| hours | days | pixels | percent| bytes | 0 based | 1 based | zero based | one based | starts at "
     "| indexed | absolute | relative | encoded | base64| json | regex| glob | inclusive| e g | such as "
     "| example| ms | kb | mb | gb | mg | kg | kilo| grams | meters | metres | centimet| millimet| inches | "
     "feet "
     "| miles | degrees | radians | cents "
     "|格式|分隔|单位|时间戳|秒|绝对|相对|编码|例如|，如|（如"},
    {choices, " values | options | one of | supports | accepts | can be | means | zero |可选值|取值"},
    {negation,
     " exclud| remov| skip| ignor| disabl| hide| without | bypass| suppress|排除|跳过|忽略|禁用|隐藏"},
    {handling,
     " based | returned by | obtained | from the | from a | previous | use | pass | provide |传入|获取|支持"},
    {example,
     " example| e g | eg | for example | for instance | such as | usage example| prompt example| sample "
     "| 示例| 例如| 比如| 举例| 如："},
    {output, " example| returns | response| output | raises | includes |示例|返回"}};

struct Cue {
  std::string_view text;
  Kind kind;
};

/// All the cues by their first three bytes, so that one pass over a sentence finds every kind.
class Cues {
public:
  Cues() {
    for (const auto& [kind, list] : cue_lists) {
      for (const std::string_view cue : split(list, '|')) {
        buckets_[bucket_of(cue)].push_back({cue, kind});
        is_used_.set(bucket_of(cue));
      }
    }
  }

  void mark_those_opening(std::string_view text, std::bitset<kinds>& found) const {
    if (const std::size_t bucket = bucket_of(text); is_used_[bucket]) {
      for (const Cue& cue : buckets_[bucket]) {
        if (cue.text.size() <= text.size() && cue.text.back() == text[cue.text.size() - 1] &&
            text.starts_with(cue.text)) {
          found[cue.kind] = true;
        }
      }
    }
  }

private:
  static constexpr std::size_t buckets = 2048;
  static std::size_t bucket_of(std::string_view text) {
    const auto byte = [text](std::size_t i) { return std::size_t{static_cast<unsigned char>(text[i])}; };
    return (byte(0) * 961 + byte(1) * 31 + byte(2)) % buckets;
  }

  std::bitset<buckets> is_used_;
  std::array<std::vector<Cue>, buckets> buckets_;
};

/// The kinds of cue in a sentence.
class Wording {
public:
  explicit Wording(std::string_view sentence) {
    static const Cues cues;
    const std::string text = spaced(sentence);
    for (std::string_view rest = text; rest.size() >= 3; rest.remove_prefix(1)) {
      // Every cue starts at a word's edge or a character's first byte, but for `n't`.
      if (rest[0] == ' ' || rest[0] == 'n' || static_cast<unsigned char>(rest[0]) >= 0xc0) {
        cues.mark_those_opening(rest, anywhere_);
      }
      if (rest.size() == text.size()) {
        opening_ = anywhere_;
      }
    }
    anywhere_[bound] = anywhere_[bound] && std::ranges::any_of(sentence, is_digit);
  }

  bool has(Kind kind) const { return anywhere_[kind]; }
  bool opens_with(Kind kind) const { return opening_[kind]; }

  /// What happens to a parameter that is left out is seldom a rule, though it says `not`.
  bool is_omission() const { return opens_with(condition) && has(omission); }

  bool is_constraint() const {
    const bool is_rule =
        is_omission() ? has(consequence) : has(hard_rule) || (has(soft_rule) && !opens_with(question));
    return (is_rule && !opens_with(praise)) || has(danger) || has(notice) || has(bound);
  }

private:
  /// In lower case, with a space for all ASCII punctuation and one at each end.
  static std::string spaced(std::string_view sentence) {
    static constexpr auto folded = [] {
      std::array<char, 256> bytes{};
      for (std::size_t i = 0; i < bytes.size(); ++i) {
        const auto c = static_cast<char>(i);
        bytes[i] = i >= 0x80 || is_alnum(c) || c == '_' ? to_lower(c) : ' ';
      }
      return bytes;
    }();
    const auto fold = [](char c) { return folded[static_cast<unsigned char>(c)]; };
    const auto* first = std::ranges::find_if(sentence, [fold](char c) { return fold(c) != ' '; });
    std::string text(static_cast<std::size_t>(sentence.end() - first) + 2, ' ');
    std::transform(first, sentence.end(), text.begin() + 1, fold);
    return text;
  }

  std::bitset<kinds> anywhere_;
  std::bitset<kinds> opening_;
};

bool has_any(std::string_view text, std::string_view marks) {
  return std::ranges::any_of(marks, [text](char mark) { return text.find(mark) != std::string_view::npos; });
}

bool quotes(std::string_view sentence) {
  return has_any(sentence, "`\"=<{") || contains(sentence, " '") || sentence.starts_with('\'');
}

/// As in `width in cubits`, perhaps before a remark.
bool ends_in_unit(std::string_view sentence) {
  const std::string_view clause = sentence.substr(0, std::min(sentence.find(", "), sentence.find(" (")));
  return std::ranges::any_of(std::array{sentence, clause}, [](std::string_view text) {
    const auto in = text.rfind(" in ");
    return in != std::string_view::npos && !contains(text.substr(in + 4), " ");
  });
}

}  // namespace

bool lists_values(std::string_view sentence) {
  const std::string_view list = sentence.substr(std::min(sentence.find_first_of(":("), sentence.size()));
  const std::size_t dash = sentence.find(" - ");
  return contains(list, " or ") || std::ranges::count(list, ',') > 1 ||
         (dash != std::string_view::npos && contains(sentence.substr(dash + 1), " - "));
}

bool gives_unit_or_form(std::string_view sentence) {
  return ends_in_unit(sentence) || gives_form(sentence);
}

bool warns(std::string_view sentence) {
  const Wording wording(sentence);
  return wording.has(danger) || wording.has(notice);
}

bool warns_of_harm(std::string_view sentence) {
  return Wording(sentence).has(danger);
}

bool praises(std::string_view sentence) {
  return Wording(sentence).opens_with(praise);
}

bool states_constraint(std::string_view sentence) {
  return Wording(sentence).is_constraint();
}

bool states_hard_rule(std::string_view sentence) {
  const Wording wording(sentence);
  return wording.is_constraint() && (wording.has(hard_rule) || wording.has(danger) || wording.has(bound));
}

bool states_use(std::string_view sentence) {
  const Wording wording(sentence);
  return wording.opens_with(use_opening) || wording.has(use);
}

bool states_default(std::string_view sentence) {
  return Wording(sentence).has(fallback);
}

bool negates(std::string_view sentence) {
  return Wording(sentence).has(negation);
}

bool gives_form(std::string_view sentence) {
  const Wording wording(sentence);
  return !wording.opens_with(pointer) && !wording.is_omission() &&
         (wording.has(form) || wording.has(choices) || quotes(sentence) || lists_values(sentence));
}

bool is_technical(std::string_view sentence) {
  const Wording wording(sentence);
  return wording.is_constraint() ||
         (!wording.opens_with(pointer) &&
          (wording.opens_with(case_opening) || wording.has(form) || wording.has(choices) ||
           wording.has(negation) || wording.has(handling) || wording.has(fallback) || quotes(sentence) ||
           std::ranges::any_of(sentence, [](char c) { return is_digit(c) || c == '_'; })));
}

bool is_example(std::string_view sentence) {
  constexpr std::size_t opening = 32;
  return Wording(sentence.substr(0, opening)).opens_with(example);
}

bool introduces_output(std::string_view heading) {
  return Wording(heading).has(output);
}

}  // namespace weir::catalog
