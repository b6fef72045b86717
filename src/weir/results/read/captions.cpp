#include "weir/results/read/captions.hpp"

#include "weir/base/text.hpp"
#include "weir/results/page/marker.hpp"
#include "weir/results/read/outline.hpp"
#include "weir/results/read/walk.hpp"
#include "weir/results/records/clip.hpp"

namespace weir::results {
namespace {

using records::Extent;

void note_text(Caption& caption, std::string_view key, const std::string& text) {
  constexpr std::size_t most_bytes = 400;
  if (!text.empty()) {
    const auto quoted = json::Document::of(json::Item(text).text());
    caption.details.emplace_back(key, json::Raw{clip_value(quoted.root(), most_bytes)});
  }
}

}  // namespace

records::Upstream upstream_of(const Source& source) {
  const records::List* const list = source.main->list();
  if (list == nullptr || list->place == records::List::Place::minor) {
    return {};
  }
  const Call& call = source.origin.call;
  auto upstream = records::read_upstream(*list, call.arguments.root(), call.input_schema.root());
  if (const auto& followed = source.origin.followed) {
    upstream.extent = followed->complete                            ? Extent::complete
                      : upstream.extent == Extent::possibly_partial ? Extent::possibly_partial
                                                                    : Extent::partial;
    upstream.next_arguments = followed->next_arguments;
  } else if (source.probe_found_more == true) {
    upstream.extent = Extent::partial;
  } else if (source.probe_found_more == false) {
    upstream.extent = upstream.extent == Extent::partial ? Extent::partial : Extent::complete;
    upstream.next_arguments.clear();
  }
  return upstream;
}

std::string why_partial(const Source& source, const records::Upstream& upstream) {
  if (upstream.extent != Extent::partial && upstream.extent != Extent::possibly_partial) {
    return {};
  }
  const std::size_t held = source.main->list()->records.size();
  if (upstream.total > static_cast<std::int64_t>(held)) {
    return fmt::format("this result has only {} of the server's {} records", held, *upstream.total);
  }
  return upstream.extent == Extent::partial
             ? fmt::format("the server has more records than this result's {}", held)
             : fmt::format("possibly: this result's {} records fill a page, so the server may have more",
                           held);
}

void note_server_pages(Caption& caption, const Source& source, const records::Upstream& upstream) {
  if (const std::string why = why_partial(source, upstream); !why.empty()) {
    caption.details.emplace_back("partial", why);
  } else if (source.origin.followed || source.probe_found_more) {
    caption.details.emplace_back("complete", "the server has no more records");
  }
  if (!upstream.next_arguments.empty()) {
    caption.details.emplace_back("server_next_page", json::Raw{upstream.next_arguments});
    if (source.origin.call.followable) {
      caption.advice.emplace_back("more to fetch the server's other pages");
    }
  }
}

void note_surroundings(Caption& caption, const Scope& scope, std::vector<records::Member> members) {
  for (records::Member& member : members) {
    member.path = join_paths(scope.base_path(), member.path);
  }
  if (scope.is_whole()) {
    members.insert(members.begin(), scope.source.asides.begin(), scope.source.asides.end());
    note_text(caption, "blocks", scope.source.blocks);
  }
  if (!members.empty()) {
    const std::string also = outline_briefly(members);
    caption.details.emplace_back("also", json::Raw{also});
    if (contains(also, records::clip_marker)) {
      caption.lossy = true;
      caption.advice.emplace_back("path for a part in also");
    }
  }
}

void note_format(Caption& caption, const formats::Data& data) {
  note_text(caption, "text_before", data.before);
  note_text(caption, "text_after", data.after);
  note_text(caption, "notes", join(data.notes, " "));
  if (data.format != formats::Format::json) {
    caption.details.emplace_back("format", formats::name_of(data.format));
  }
}

}  // namespace weir::results
