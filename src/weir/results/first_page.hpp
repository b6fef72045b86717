// The first page of a fresh result: it is sent only once the original is stored.
#pragma once

#include <future>
#include <memory>
#include <string>

#include "weir/results/page/frame.hpp"
#include "weir/results/reader.hpp"

namespace weir::results {

class FirstPage {
public:
  /// Applies the call's view, or says in the page why that failed. `details` go into the envelope.
  /// If `commit` is sure to follow, a large original is stored on another thread while the page is made.
  FirstPage(Library& library, const Call& call, Source source, Frame frame, std::vector<Detail> details = {},
            bool will_commit = false);

  const std::string& text() const { return page_.text; }
  bool has_cursor() const { return page_.has_cursor; }

  /// Stores the original. If that fails or is forbidden, the page becomes one that says so and has no id.
  bool commit();
  /// For a page that shows everything: it becomes one with no id.
  void forgo_storing();

  std::string reply() const { return frame_.around(page_.text); }

private:
  /// For a snapshot that an action returned: its few changes from the one before, which then are the query.
  std::optional<Answer> answer_with_changes();
  void make_unkept(std::string_view reason);

  Library& library_;
  const Call& call_;
  Reader reader_;
  std::shared_ptr<const Source> source_;
  std::string id_;
  std::future<Result<>> kept_;
  Frame frame_;
  Query query_;
  Answer answer_;
  PageRequest request_;
  Page page_;
};

/// What `view` asks of this result, leaving out what does not apply to it.
Query query_for(const View& view, const Source& source);

}  // namespace weir::results
