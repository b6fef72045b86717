#include "weir/results/records/roles.hpp"

#include <initializer_list>
#include <unordered_map>

#include "weir/base/text.hpp"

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

/// Names as a whole. They also count, for less, as the end of a longer name.
const Lexicon& names() {
  static const Lexicon lexicon = {
      {identifier, 100, "id 编号"},
      {identifier, 95, "iid number key identifier gid sid sha oid pk symbol ticker"},
      {identifier, 85, "uuid uid guid hash sku code shortid objectid isbn doi 代码 编码"},
      {identifier, 55, "slug arn handle urn digest"},
      {title, 100, "title subject summary name displayname filename headline 标题 名称 名字 姓名"},
      {title, 85, "fullname login username hostname label realname nickname screenname question"},
      {title, 75, "email emailaddress mail primaryemail firstname lastname givenname familyname surname"},
      {title, 50, "caption alias topic phone mobile"},
      {state, 90, "state status phase conclusion statuscode 状态"},
      {state, 75,
       "severity level priority result outcome health stage urgency resolution verdict decision 优先级"},
      {state, 62,
       "up active enabled completed done resolved closed success healthy ready online paid passed"},
      {state, 50, "draft archived deleted disabled merged reason visibility suspended unread read running"},
      {kind, 70, "type kind action event method operation category role mimetype 类型"},
      {kind, 50,
       "class format language subtype tier plan engine runtime protocol platform version mode os model"},
      {who, 80, "author user from sender actor assignee owner organizer 作者 负责人"},
      {who, 70, "creator createdby reporter requester customer assignedto to artist publisher 创建人"},
      {who, 50, "recipient caller lead member account company vendor manager contact client"},
      {who, 30, "committer reviewer attendee participant by"},
      {place, 70, "path namespace branch ref head sourcebranch service host file"},
      {place, 55,
       "project repository repo region zone location channel environment env image cluster domain"},
      {place, 45,
       "line address ip city country team group folder base targetbranch source target resource album"},
      {place, 35,
       "parent organization org space workspace board list milestone department app bucket port venue"},
      {tags, 65, "labels tags 标签"},
      {tags, 40, "categories topics keywords genres roles groups"},
      {measure, 75, "amount price total value balance cost score 金额 价格"},
      {measure, 58, "size count quantity duration currency additions deletions rating stars bytes 数量"},
      {measure, 42, "comments views likes votes downloads replies rank progress percent unit length points"},
      {measure, 42, "latitude longitude lat lon lng year age rate latency stock popularity"},
      {when, 85, "timestamp ts time date datetime start starttime startdate 时间 日期"},
      {when, 80, "created createdat creation createtime published sent received occurred 创建时间"},
      {when, 72,
       "updated updatedat modified lastmodified updatetime edited started due duedate dueon 更新时间"},
      {when, 55, "end endtime enddate expires expiry expiration deadline finished lastseen"},
      {text, 90, "message text body content msg comment 内容"},
      {text, 70, "description desc snippet note notes excerpt preview abstract detail error query 描述 备注"},
      {link, 30, "url uri href link permalink website homepage"},
      {noise, 0,
       "self links etag nodeid typename object avatar icon color colour thumbnail checksum signature"},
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
      {reference, 40, "id uuid uid guid sid gid key number no num code"},
      {reference, 22, "ids arn sha hash slug ts"},
      {when, 50, "at on time date timestamp datetime utc since until"},
      {who, 45, "by"},
      {measure, 42, "count ms seconds secs sec millis minutes mb gb kb pct percentage usd"},
      {other, 35, "value"},
      {link, 10, "url uri href link urls"},
  };
  return lexicon;
}

/// Labels have no role; only their weight counts.
const Lexicon& labels() {
  static const Lexicon lexicon = {
      {other, 100, "login username ref"},
      {other, 95, "displayname plaintext"},
      {other, 90, "name title fullname namewithowner"},
      {other, 80,
       "label summary subject nickname screenname handle value displayvalue text rendered datetime"},
      {other, 70,
       "key slug email emailaddress address content message status state phase amount date identifier"},
      {other, 60, "totalcount total count number code path firstname iso time seconds"},
      {other, 40, "id uuid uid gid sid oid sha"},
  };
  return lexicon;
}

Meaning scaled(Meaning meaning, int percent) {
  meaning.weight = meaning.weight * percent / 100;
  return meaning;
}

/// `created_time` is as good as `created`, and `last_edited_at` as `edited`.
Meaning meaning_of_moment(const Name& name, Meaning ending) {
  for (std::size_t i = 0; i + 1 < name.count(); ++i) {
    const Meaning* word = names().find(name.word(i));
    if (word != nullptr && word->role == when) {
      return scaled(*word, i == 0 ? 100 : 90);
    }
  }
  return ending;
}

Meaning meaning_of_compound(const Name& name) {
  if (is_one_of(name.first(), "is has was")) {
    const Meaning* rest = names().find(name.from(1));
    return rest != nullptr && rest->role == state ? *rest : Meaning{flag, 25};
  }
  if (is_one_of(name.first(), "can allow viewer show use")) {
    return {flag, 8};
  }
  if (const Meaning* ending = endings().find(name.last())) {
    const Meaning* stem = names().find(name.stem());
    if (ending->role == reference && stem != nullptr && (stem->role == who || stem->role == state)) {
      return scaled(*stem, 85);
    }
    return ending->role == when ? meaning_of_moment(name, *ending) : *ending;
  }
  if (const Meaning* last = names().find(name.last())) {
    // `author_name` is who, and `project_name` where; neither is the record's own name.
    const Meaning* stem = last->role == title ? names().find(name.stem()) : nullptr;
    const bool names_another = stem != nullptr && stem->role >= kind && stem->role <= place;
    return names_another ? scaled(*stem, 95) : scaled(*last, 75);
  }
  if (is_one_of(name.first(), "num total count amount price size duration")) {
    return {measure, 42};
  }
  return {other, 30};
}

}  // namespace

Meaning meaning_of(const Name& name) {
  if (const Meaning* known = names().find(name.whole())) {
    return *known;
  }
  if (name.count() > 1) {
    return meaning_of_compound(name);
  }
  const Meaning* singular =
      name.whole().ends_with('s') ? names().find(name.whole().substr(0, name.whole().size() - 1)) : nullptr;
  if (singular == nullptr) {
    return {other, 30};
  }
  return singular->role == identifier ? Meaning{reference, 22} : scaled(*singular, 80);
}

bool is_holder(const Name& name) {
  return name.is(
      "fields attributes properties metadata source node data spec status snippet info details "
      "profile payload document doc record item values");
}

int label_weight(const Name& name) {
  if (const Meaning* known = labels().find(name.whole())) {
    return known->weight;
  }
  const Meaning* last = name.count() > 1 ? labels().find(name.last()) : nullptr;
  return last != nullptr ? last->weight * 2 / 3 : 0;
}

}  // namespace weir::results::records
