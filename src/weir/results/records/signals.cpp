#include "weir/results/records/signals.hpp"

#include "weir/base/text.hpp"
#include "weir/results/records/name.hpp"
#include "weir/results/records/shape.hpp"
#include "weir/results/records/side.hpp"
#include "weir/results/records/steps.hpp"

namespace weir::results::records {
namespace {

constexpr int max_signal_depth = 3;
/// A shorter `token` may be a currency, and a shorter `position` a job.
constexpr std::size_t least_opaque_bytes = 24;

bool is_url(json::Value value) {
  const std::string_view text = value.escaped();
  return text.starts_with("http:") || text.starts_with("https:") ||
         ((text.starts_with('/') || text.starts_with("\\/") || text.starts_with('?')) && contains(text, "?"));
}

/// `next_page_token` is about paging, and `next_billing_date` is not.
bool is_next_name(const Name& name) {
  return name.is("next nextlink lastevaluatedkey") || (name.first() == "more" && name.last() == "url") ||
         (name.has_word("next") && is_one_of(name.last(),
                                             "page token cursor url uri href link marker offset key id start "
                                             "index batch results after params")) ||
         name.is("nextpagenumber");
}

/// XML turned into JSON has its flags in strings, and some servers write them as 1 and 0.
std::optional<bool> flag_in(const Name& name, json::Value value) {
  const std::string_view text = value.is_string() ? value.escaped() : value.raw();
  const bool asks = is_one_of(name.first(), "has is more");
  if (is_one_of(text, asks ? "true false 1 0" : "true false")) {
    return is_one_of(text, "true 1");
  }
  return std::nullopt;
}

class Reader {
public:
  explicit Reader(const List& list) : count_(std::ssize(list.records)), path_(to_lower(list.path)) {
    std::erase(path_, '_');
  }

  /// `in_next`: it is inside an object called `next` or the like.
  void read(json::Value member, bool in_next, int depth) {
    // Before a colon stands a namespace.
    const Name name(member.escaped_key().substr(member.escaped_key().find(':') + 1));
    if (name.has_word("prev previous sync delta before")) {
      return;
    }
    const bool is_next = in_next || is_next_name(name);
    if (const auto flag = flag_in(name, member)) {
      read_flag(name, *flag);
    } else if (is_next && !is_filled(member)) {
      next_is_empty_ = true;
    } else if (name.is("lastevaluatedkey")) {
      signals_.next_cursor = member;
    } else if (member.is_array()) {
      read_links(member);
    } else if (member.is_object()) {
      read_object(name, member, is_next, depth);
    } else if (is_next) {
      read_next(name, member);
    } else if (!read_number(name, member)) {
      read_cursor(name, member);
    }
  }

  Signals signals() && {
    signals_.total = signals_.total ? signals_.total : vague_total_;
    if (!signals_.has_more) {
      // An `endCursor` is there on the last page too, so by itself it says nothing.
      if (signals_.next_cursor || signals_.next_url || signals_.next_page || signals_.next_offset) {
        signals_.has_more = true;
      } else if (next_is_empty_) {
        signals_.has_more = false;
      }
    }
    signals_.next_cursor = signals_.next_cursor ? signals_.next_cursor : last_cursor_;
    return signals_;
  }

private:
  void read_object(const Name& name, json::Value object, bool is_next, int depth) {
    if (name.whole() == "total" && object["value"]) {
      signals_.total = count_in(object["value"]);
      signals_.is_cut_short = object["relation"].is("gte");
      return;
    }
    for (const json::Value member : depth < max_signal_depth ? object : json::Value()) {
      read(member, is_next, depth + 1);
    }
  }

  void read_links(json::Value links) {
    for (const json::Value link : links) {
      if (link["rel"].is("next") || link["relation"].is("next")) {
        signals_.next_url = link["href"] ? link["href"] : link["url"];
      }
    }
  }

  void read_flag(const Name& name, bool flag) {
    if (name.has_word("more next") || name.is("truncated istruncated hasmore")) {
      signals_.has_more = flag;
    } else if (name.is("islast islastpage lastpage last done isend endofstream")) {
      signals_.has_more = !flag;
    } else if (name.has_word("incomplete partial exceeded") || name.is("timedout")) {
      signals_.is_cut_short = signals_.is_cut_short || flag;
    }
  }

  void read_next(const Name& name, json::Value value) {
    const auto number = count_in(value);
    if (is_url(value) || name.has_word("url uri href link path")) {
      signals_.next_url = value;
    } else if (number == 0 || number == -1) {
      next_is_empty_ = true;
    } else if (number && (name.last() == "page" || name.is("next nextpagenumber"))) {
      signals_.next_page = number;
    } else if (number && name.has_word("offset start index")) {
      signals_.next_offset = number;
    } else {
      signals_.next_cursor = value;
    }
  }

  bool read_number(const Name& name, json::Value value) {
    const auto number = count_in(value);
    if (!number) {
      return false;
    }
    if (name.is("totalpages pagecount pages lastpage nbpages numpages totalpage")) {
      signals_.pages = number;
    } else if (name.is("total totalcount totalresults totalsize totalitems totalrecords totalentries "
                       "totalelements "
                       "totalhits totalrows totalmatching totalnum totalnumber totalresultcount nbhits found "
                       "numfound numbermatched recordsfiltered odatacount")) {
      signals_.total = number;
    } else if (name.is("offset startat start skip")) {
      signals_.offset = number;
    } else if (name.is("page currentpage current pagenumber pagenum pageno")) {
      signals_.page = number;
    } else if (name.is("limit perpage pagesize maxresults pagelen hitsperpage itemsperpage resultsperpage")) {
      signals_.page_size = number;
    } else if (name.is("count size resultsizeestimate") || counts_records(name)) {
      // As often it counts this page.
      vague_total_ = *number > count_ && !vague_total_ ? number : vague_total_;
    } else {
      return false;
    }
    return true;
  }

  /// `issueCount` or `total_issues`, but not `retry_count` or `total_bytes`.
  bool counts_records(const Name& name) const {
    if (name.count() < 2 || (name.last() != "count" && name.first() != "total")) {
      return false;
    }
    const std::string_view what = name.last() == "count" ? name.stem() : name.from(1);
    return is_one_of(what, "result results record records item items row rows hit match") ||
           contains(path_, what.substr(0, what.size() - 1)) ||
           (name.last() == "count" && contains(path_, "search"));
  }

  void read_cursor(const Name& name, json::Value value) {
    if (name.is("continue continuationtoken continuation pagetoken paginationtoken offset marker")) {
      is_filled(value) ? void(signals_.next_cursor = value) : void(next_is_empty_ = true);
    } else if (name.is("endcursor cursor after scrollid bookmark lastid aftercursor")) {
      is_filled(value) ? void(last_cursor_ = value) : void(next_is_empty_ = true);
    } else if (name.is("token position") && value.escaped().size() >= least_opaque_bytes && !last_cursor_) {
      last_cursor_ = value;
    }
  }

  std::int64_t count_;
  std::string path_;
  Signals signals_;
  std::optional<std::int64_t> vague_total_;
  json::Value last_cursor_;
  bool next_is_empty_ = false;
};

}  // namespace

Signals read_signals(const List& list) {
  Reader reader(list);
  for (const Member& other : list.first_others()) {
    const Side side = side_of(other.value);
    if (side == Side::paging || (side != Side::content && !other.value.is_object() && !list.in_document())) {
      reader.read(other.value, false, 0);
    }
  }
  Signals signals = std::move(reader).signals();
  // A document's own `total` is as likely a price as a count, unless other paging members stand by it.
  if (list.in_document() && !signals.has_more && !signals.offset && !signals.page) {
    signals.total.reset();
  }
  return signals;
}

std::optional<std::int64_t> count_in(json::Value value) {
  // Anything larger is an identifier, and would overflow in sums.
  constexpr std::size_t most_digits = 12;
  const std::string_view text = value.is_string() ? value.escaped() : value.raw();
  return text.size() <= most_digits ? read_integer(text) : std::nullopt;
}

}  // namespace weir::results::records
