#include "weir/results/records/side.hpp"

#include <algorithm>

#include "weir/results/records/name.hpp"

namespace weir::results::records {
namespace {

bool is_paging(const Name& name, json::Value value) {
  if (is_one_of(name.last(), "link links") && value.is_array()) {
    return value.empty() || value.at(0)["rel"] || value.at(0)["relation"];
  }
  if (name.is("meta metadata links paging pagination pageinfo responsemetadata searchinformation cursors "
              "lastevaluatedkey resultinfo")) {
    return true;
  }
  if (value.is_array()) {
    return false;
  }
  return name.has_word(
             "total count next prev previous cursor page pages paging pagination offset limit more "
             "marker continuation continue truncated incomplete scroll bookmark skip") ||
         name.is(
             "startat startindex startposition start end size maxresults maxkeys maxitems islast last first "
             "done after before pagelen pagesize pageno pagenum current nbhits numfound resultsizeestimate "
             "endofstream numberofelements found numbermatched recordsfiltered");
}

/// Whatever it is called, an object is about paging if all its members are, or if it places a page in the
/// list.
bool holds_paging(json::Value object) {
  constexpr std::size_t most_members = 16;
  if (!object.is_object() || object.empty()) {
    return false;
  }
  std::size_t members = 0;
  std::size_t paging = 0;
  bool places_page = false;
  for (const json::Value member : object) {
    const Name name(member.escaped_key());
    paging += is_paging(name, member) ? 1 : 0;
    ++members;
    if (members > most_members && paging < members) {
      return false;
    }
    places_page =
        places_page || (name.is("paging pagination") && member.is_object()) ||
        (name.is("perpage pagesize totalpages hasmore nextpage nextcursor nextresults") && member.empty());
  }
  return paging == members || (places_page && !object["id"] && !object["name"]);
}

bool is_protocol(const Name& name) {
  return name.is(
             "kind object type apiversion etag self href url uri expand typename schema jsonapi jsonrpc "
             "requestid traceid logid responsetype resulttype took maxscore shards timestamp ts version") ||
         name.first() == "odata" || name.last() == "token" || name.last() == "uri";
}

bool is_status(const Name& name) {
  return name.has_word("error errors warning warnings") ||
         name.is(
             "ok success status statuscode code msg message messages errcode errmsg errno timedout notice "
             "notices stat query elapsed sort order");
}

}  // namespace

Side side_of(json::Value member) {
  const Name name(member.escaped_key());
  if (is_paging(name, member) || holds_paging(member)) {
    return Side::paging;
  }
  if (is_protocol(name) && !member.is_array()) {
    return Side::protocol;
  }
  // `messages` is as often the list itself.
  if (is_status(name) && (name.whole() != "messages" || member.empty())) {
    return Side::status;
  }
  const bool is_related = name.first() == "related" || (name.is("metrics") && member.is_object()) ||
                          name.is(
                              "extensions included includes aggregations facets references referenced linked "
                              "columns cols headers columnheaders stats statistics earlierpages");
  return is_related ? Side::related : Side::content;
}

}  // namespace weir::results::records
