#include "weir/results/records/roles.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <unordered_map>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"

namespace weir::results::records {
namespace {

struct Entry {
  Role role;
  int weight;
  std::string_view words;
};

class Lexicon {
public:
  Lexicon(std::initializer_list<Entry> entries) {
    for (const Entry& entry : entries) {
      for (const std::string_view word : split(entry.words, ' ')) {
        meanings_.emplace(word, Meaning{entry.role, entry.weight});
      }
    }
  }

  const Meaning* find(std::string_view word) const {
    const auto found = meanings_.find(word);
    return found == meanings_.end() ? nullptr : &found->second;
  }

private:
  std::unordered_map<std::string_view, Meaning> meanings_;
};

using enum Role;

/// Names as a whole. They also count, for less, as a word of a longer name.
const Lexicon& names() {
  static const Lexicon lexicon = {
      {identifier, 100, "id 编号"},
      {identifier, 95, "iid number key identifier gid sid sha oid pk symbol ticker"},
      {identifier, 85, "uuid uid guid hash sku code isbn doi 代码 编码"},
      {identifier, 55, "slug arn urn digest"},
      {title, 100,
       "title subject summary name displayname filename headline shortdescription subjectline 标题 名称 名字 "
       "姓名"},
      {title, 85, "fullname login username hostname label realname nickname screenname question"},
      {title, 55, "caption alias topic handle"},
      {contact, 66, "email emailaddress mail firstname lastname givenname familyname surname 邮箱"},
      {contact, 42, "phone mobile phonenumber jobtitle 电话 手机号"},
      {state, 90, "state status phase conclusion statuscode 状态"},
      {state, 78,
       "severity level priority pri prio result outcome health stage urgency verdict decision 优先级"},
      {state, 62,
       "up active enabled completed complete done checked resolved closed success healthy ready online paid "
       "passed"},
      {state, 52,
       "draft pending archived deleted disabled merged canceled cancelled suspended paused unread read "
       "running "
       "resolution visibility private reason"},
      {kind, 70, "type kind action event method operation category role mimetype 类型"},
      {kind, 52,
       "class format language subtype tier plan engine runtime protocol platform version os model direction"},
      {who, 80, "author user from sender actor assignee owner organizer 作者 负责人"},
      {who, 70,
       "creator createdby reporter requester customer assignedto assignment to artist candidate 创建人"},
      {who, 55,
       "recipient caller lead member company vendor supplier merchant manager contact employee person"},
      {who, 36, "committer reviewer attendee participant publisher account client by"},
      {place, 68, "path namespace branch sourcebranch ref head service host node file"},
      {place, 58,
       "project repository repo region zone location channel environment env image cluster tag ip ipaddress "
       "availabilityzone component"},
      {place, 46,
       "line address city country team group folder base source target resource album domain "
       "organization org space list board department job product package dependency artifact"},
      {place, 36, "parent workspace milestone app bucket port venue pipeline section"},
      {tags, 65, "labels tags 标签"},
      {tags, 40, "categories topics keywords genres roles groups"},
      {measure, 75, "amount price total value balance cost score 金额 价格"},
      {measure, 60,
       "size count quantity qty duration currency currencycode additions deletions rating stars stargazers "
       "bytes "
       "distance 数量"},
      {measure, 46,
       "comments views likes votes downloads replies rank progress percent unit length points amt"},
      {measure, 42,
       "latitude longitude lat lon lng year age rate latency stock popularity revenue budget tokens cpu "
       "memory"},
      {schedule, 72, "start starts due deadline begin"},
      {schedule, 62, "end ends close closing"},
      {schedule, 48, "expires expiry expiration finished finish scheduled"},
      {when, 85, "timestamp ts time date datetime sent received occurred happened posted 时间 日期"},
      {when, 81, "published modified lastmodified"},
      {when, 80, "created creation create launch opened added 创建时间"},
      {when, 72, "updated update edited edit started changed activity seen 更新时间"},
      {text, 90, "message text body content msg comment snippet excerpt preview 内容"},
      {text, 70, "description desc note notes abstract detail error query 描述 备注"},
      {link, 30, "url uri href link permalink website homepage"},
      {noise, 0,
       "self links etag nodeid typename avatar gravatar icon color colour thumbnail checksum signature "
       "odata"},
      {noise, 0,
       "permissions capabilities cursor schema apiversion resourceversion generation expand annotations"},
      {noise, 0,
       "secret password token html fingerprint embedding vector photo picture logo emoji patch diff"},
  };
  return lexicon;
}

/// Last words that mean something else in a longer name than they do alone.
const Lexicon& endings() {
  static const Lexicon lexicon = {
      {reference, 40, "id uuid uid guid sid gid key number no num code identifier"},
      {reference, 22, "ids arn sha hash slug ts"},
      {place, 42, "name title username label ref"},
      {place, 62, "branch"},
      {schedule, 42, "at on time date timestamp datetime utc since until"},
      {state, 70, "severity"},
      {who, 40, "by"},
      {measure, 42, "count ms seconds secs sec millis minutes mb gb kb pct percentage usd"},
      {flag, 22, "enabled disabled allowed required"},
      {other, 35, "value"},
      {other, 12, "policy strategy"},
      {text, 45, "summary"},
      {link, 10, "url uri href link urls"},
  };
  return lexicon;
}

/// Labels have no role; only their weight counts.
const Lexicon& labels() {
  static const Lexicon lexicon = {
      {other, 100, "login username ref"},
      {other, 95, "displayname plaintext"},
      {other, 90, "name title fullname realname namewithowner"},
      {other, 80,
       "label summary subject nickname screenname handle value displayvalue text rendered datetime"},
      {other, 70,
       "key slug email emailaddress address content message status state phase result amount price date "
       "identifier lastname surname family familyname"},
      {other, 60, "totalcount total count number code path firstname iso time seconds"},
      {other, 40, "id uuid uid gid sid oid sha"},
  };
  return lexicon;
}

Meaning scaled(Meaning meaning, int percent) {
  meaning.weight = meaning.weight * percent / 100;
  return meaning;
}

/// `created_time` is as good as `created`, and `last_edited_at` nearly as good as `edited`.
Meaning meaning_of_moment(const Name& name, Meaning otherwise) {
  for (std::size_t i = 0; i < name.count(); ++i) {
    const Meaning* word = names().find(name.word(i));
    if (word != nullptr && (word->role == when || word->role == schedule) &&
        endings().find(name.word(i)) == nullptr) {
      const bool is_alone = name.count() == 2 || (i == 0 && name.count() == 3 && name.word(1) == "date");
      return scaled(*word, is_alone                 ? 100
                           : name.first() == "last" ? 90
                                                    : 71 - (2 * static_cast<int>(name.count())));
    }
  }
  return name.count() == 2 && name.first() == "last" ? Meaning{when, 85} : otherwise;
}

bool names_a_thing(const Meaning* meaning) {
  return meaning != nullptr && meaning->role >= kind && meaning->role <= place;
}

Meaning meaning_of_ending(const Name& name, Meaning ending) {
  if (ending.role == schedule) {
    return meaning_of_moment(name, ending);
  }
  // `author_name` says who, and `project_id` where.
  const Meaning* stem = names().find(name.stem());
  if (!names_a_thing(stem) && name.count() == 3 && is_one_of(name.word(1), "display full user")) {
    stem = names().find(name.first());
  }
  if (stem != nullptr && stem->role == state && name.last() == "value") {
    return *stem;
  }
  if (stem != nullptr && stem->role == measure && ending.role == measure) {
    return {measure, std::max(stem->weight, ending.weight)};
  }
  if (names_a_thing(stem) && (ending.role == reference || ending.role == place)) {
    const Meaning thing = scaled(*stem, ending.role == place ? 97 : ending.weight * 2 + 5);
    return {thing.role, std::max(thing.weight, ending.weight)};
  }
  return scaled(ending, name.count() > 3 ? 60 : name.count() > 2 ? 80 : 100);
}

/// For a name written as one word: `dealname`, `closedate`, `assignees`.
Meaning meaning_of_word(std::string_view word, std::string_view noun) {
  const Meaning* singular = word.ends_with('s') ? names().find(word.substr(0, word.size() - 1)) : nullptr;
  if (singular != nullptr) {
    return singular->role == identifier ? Meaning{reference, 22} : scaled(*singular, 85);
  }
  // Chinese has no gaps between words, and most that end a name have two characters.
  constexpr std::size_t two_characters = 6;
  if (word.size() > two_characters && utf8::is_continuation(word.back())) {
    if (const Meaning* last = names().find(word.substr(word.size() - two_characters))) {
      return scaled(*last, 82);
    }
  }
  for (const std::string_view ending :
       {"name", "date", "time", "status", "stage", "type", "count", "url", "id"}) {
    // Three letters before `id` would make `valid` and `liquid` identifiers.
    if (word.ends_with(ending) && word.size() >= std::max<std::size_t>(ending.size() + 3, 7)) {
      word.remove_suffix(ending.size());
      return meaning_of(std::string(word).append("_").append(ending), noun);
    }
  }
  return {other, 30};
}

/// The last word usually says what it is, as in `payment_status`; else the first may, as in `total_inc_tax`.
Meaning meaning_of_ends(const Name& name) {
  const Meaning* first = names().find(name.first());
  const Meaning* last = names().find(name.last());
  const int percent = name.count() > 2 ? 52 : 64;
  const bool leads =
      first != nullptr && (first->role == measure || first->role == text || first->role == state ||
                           first->role == noise || is_one_of(name.first(), "path from to"));
  if (first != nullptr && last != nullptr && first->role == last->role) {
    return scaled(*first, percent + 25);
  }
  if (leads && (last == nullptr || first->role == noise)) {
    return scaled(*first, percent + 8);
  }
  if (last != nullptr) {
    return name.first() == "num" ? scaled(*last, 95) : scaled(*last, percent);
  }
  return name.first() == "num" ? Meaning{measure, 42}
                               : scaled(meaning_of_word(name.last(), {}), percent + 30);
}

Meaning meaning_of_compound(const Name& name) {
  if (is_one_of(name.first(), "is has was")) {
    const Meaning* rest = names().find(name.from(1));
    return rest != nullptr && rest->role == state ? *rest : Meaning{flag, 25};
  }
  if (is_one_of(name.first(), "can allow viewer show use enable")) {
    return {flag, 8};
  }
  const Meaning* tail = name.count() > 2 ? names().find(name.from(name.count() - 2)) : nullptr;
  if (tail != nullptr && (tail->role == place || tail->role == contact)) {
    return scaled(*tail, 85);
  }
  if (const Meaning* ending = endings().find(name.last())) {
    return meaning_of_ending(name, *ending);
  }
  if (name.first() == "id") {
    const Meaning* last = names().find(name.last());
    return names_a_thing(last) ? scaled(*last, 85) : Meaning{reference, 36};
  }
  if (is_one_of(name.first(), "date time timestamp datetime")) {
    return meaning_of_moment(name, {schedule, 42});
  }
  return meaning_of_ends(name);
}

/// Whether the words before a name only repeat what the record is, or say nothing: `InstanceId`, `sys_id`.
bool is_empty_qualifier(std::string_view words, std::string_view noun) {
  if (words.size() > 2) {
    // Without its last letter, `policy` is found in `policies`, which is three letters longer.
    const std::string_view stem = words.substr(0, words.size() - 1);
    const std::size_t at = noun.rfind(stem);
    if (at != std::string_view::npos && std::min(noun.find(' ', at), noun.size()) <= at + stem.size() + 3) {
      return true;
    }
  }
  return is_one_of(words, "sys system overall current display primary main short formatted");
}

}  // namespace

Meaning meaning_of(std::string_view key, std::string_view noun) {
  const Name name(key);
  if (const Meaning* known = names().find(name.whole())) {
    return *known;
  }
  // Before a dot stands a namespace, as in `System.Title`, or an object that was flattened.
  const std::size_t dot = key.rfind('.');
  if (dot != std::string_view::npos && name.first() != "odata") {
    return scaled(meaning_of(key.substr(dot + 1), noun), 90);
  }
  for (std::size_t i = 1; i < name.count(); ++i) {
    const std::string_view rest = name.from(i);
    if (is_empty_qualifier(name.whole().substr(0, name.whole().size() - rest.size()), noun)) {
      if (const Meaning* known = names().find(rest)) {
        return scaled(*known, 97);
      }
    }
  }
  return name.count() > 1 ? meaning_of_compound(name) : meaning_of_word(name.whole(), noun);
}

bool is_holder(const Name& name) {
  return name.is(
      "fields attributes properties metadata source node data spec status snippet info details "
      "profile payload document doc record item values");
}

bool is_list_word(const Name& name) {
  return name.is(
      "data items results result records rows value values entries nodes node edges hits list elements docs "
      "objects resources matches content contents");
}

bool are_partners(const Name& first, const Name& second) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> pairs = {{{"start", "end"},
                                                                                   {"from", "to"},
                                                                                   {"first", "last"},
                                                                                   {"given", "family"},
                                                                                   {"additions", "deletions"},
                                                                                   {"lat", "lon"}}};
  return std::ranges::any_of(pairs, [&](const auto& pair) {
    return first.whole().starts_with(pair.first) && second.whole().starts_with(pair.second) &&
           first.whole().substr(pair.first.size()) == second.whole().substr(pair.second.size());
  });
}

int label_weight(const Name& name) {
  if (const Meaning* known = labels().find(name.whole())) {
    return known->weight;
  }
  const Meaning* last = name.count() > 1 ? labels().find(name.last()) : nullptr;
  return last != nullptr ? last->weight * 2 / 3 : 0;
}

}  // namespace weir::results::records
