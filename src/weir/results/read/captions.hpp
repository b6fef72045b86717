// What an envelope says about the parts of a result that are not in the body, here or on the server.
#pragma once

#include <string>
#include <vector>

#include "weir/results/page/envelope.hpp"
#include "weir/results/read/scope.hpp"
#include "weir/results/records/upstream.hpp"

namespace weir::results {

/// The server's own paging of the main list, with what probing or following its pages has shown.
records::Upstream upstream_of(const Source& source);

/// A phrase, if the server has or may have records that `source` lacks; else empty.
std::string why_partial(const Source& source, const records::Upstream& upstream);

/// Says so if the server has more records, and how to get them.
void note_server_pages(Caption& caption, const Source& source, const records::Upstream& upstream);

/// Shows or names what lies beside the subject: `members` of it, and the other parts of the message.
void note_surroundings(Caption& caption, const Scope& scope, std::vector<records::Member> members = {});

/// Says how a text was read as data, and shows the text round that.
void note_format(Caption& caption, const formats::Data& data);

}  // namespace weir::results
