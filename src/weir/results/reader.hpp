// Answers `read_result`, and makes the pages that hand out cursors.
#pragma once

#include <string>

#include "weir/results/library.hpp"
#include "weir/results/page/page.hpp"
#include "weir/results/read/query.hpp"

namespace weir::results {

/// For one caller.
class Reader {
public:
  Reader(Library& library, std::string caller) : library_(library), caller_(std::move(caller)) {}

  /// The text of a page.
  Result<std::string> read(const ReadRequest& request, const Room& room);

  Result<Answer> answer(const Source& source, const Query& query);

  /// Makes sure that the cursors of a page of `answer` can be followed, by any process.
  Result<> keep_view(const std::string& result, const Query& query, const Answer& answer);

private:
  Result<Query> query_behind(const Cursor& cursor);
  Result<std::string> read_on(const Source& source, const Cursor& cursor, const Query& query,
                              const Room& room);

  Library& library_;
  std::string caller_;
};

/// The view in the cursors of an answer.
std::string view_of(const Query& query, const Answer& answer);

}  // namespace weir::results
