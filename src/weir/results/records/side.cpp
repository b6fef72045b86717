#include "weir/results/records/side.hpp"

#include <algorithm>

#include "weir/results/records/name.hpp"

namespace weir::results::records {
namespace {

bool is_paging(const Name& name, json::Value value) {
  if (name.is("links") && value.is_array()) {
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
             "endofstream "
             "numberofelements");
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
  const auto pages = [](json::Value inner) { return is_paging(Name(inner.escaped_key()), inner); };
  if (is_paging(name, member) ||
      (member.is_object() && !member.empty() && std::ranges::all_of(member, pages))) {
    return Side::paging;
  }
  if (is_protocol(name) && !member.is_array()) {
    return Side::protocol;
  }
  // `messages` is as often the list itself.
  if (is_status(name) && (name.whole() != "messages" || member.empty())) {
    return Side::status;
  }
  const bool is_related = name.first() == "related" ||
                          name.is(
                              "extensions included includes aggregations facets references referenced linked "
                              "columns cols headers columnheaders stats statistics earlierpages");
  return is_related ? Side::related : Side::content;
}

}  // namespace weir::results::records
