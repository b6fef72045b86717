#include "weir/catalog/search/values.hpp"

#include <array>
#include <vector>

#include <re2/re2.h>

namespace weir::search {
namespace {

struct ValueKind {
  RE2 pattern;
  /// What such a value implies; \1 is the pattern's group.
  const char* words;
};

/// Earlier kinds win: a URL holds something like a path.
const std::array<ValueKind, 10>& value_kinds() {
  static const std::array<ValueKind, 10> kinds = {{
      {{R"(\b(?:https?://(?:www\.)?|www\.)([\w-]+)[!-~]*)"}, R"(url, webpage, \1)"},
      {{R"([\w.+-]+@[\w-]+(?:\.[\w-]+)+)"}, "email"},
      {{R"(\b\d{1,3}(?:\.\d{1,3}){3}\b)"}, "ip address"},
      {{R"(\b[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|edu|gov|cn)\b[!-~]*)"}, "url, website, domain"},
      {{R"((?:\B[.~]*/|\b[A-Z]:\\)[\w./\\-]*\w\.([a-zA-Z]\w{0,4})\b)"}, R"(file, path, \1)"},
      {{R"((?:\B[.~]*/|\b[A-Z]:\\)\w[\w./\\-]*)"}, "directory, path"},
      {{R"(\b[\w/-]+\.(txt|md|pdf|docx?|xlsx?|pptx?|csv|json|ya?ml|xml|html|log|png|jpe?g|gif|svg|mp[34]|wav|zip)\b)"},
       R"(file, \1)"},
      {{R"(\B#\d+\b)"}, "issue, number"},
      {{R"(\b\d{4}-\d\d-\d\d\b)"}, "date"},
      {{R"("[^"\n]*"|\B'[^'\n]*'\B|“[^”\n]*”|「[^」\n]*」|《[^》\n]*》|<[\w -]+>)"}, ""},
  }};
  return kinds;
}

}  // namespace

Request separate_values(std::string_view text) {
  Request request{.prose = std::string(text)};
  for (const ValueKind& kind : value_kinds()) {
    const std::string& prose = request.prose;
    std::array<re2::StringPiece, 2> groups;
    const int group_count = 1 + kind.pattern.NumberOfCapturingGroups();
    std::size_t from = 0;
    while (kind.pattern.Match(prose, from, prose.size(), RE2::UNANCHORED, groups.data(), group_count)) {
      request.values.append(groups[0].data(), groups[0].size()) += '\n';
      kind.pattern.Rewrite(&request.kinds, kind.words, groups.data(), group_count);
      request.kinds += '\n';
      from = groups[0].data() + groups[0].size() - prose.data();
    }
    if (from > 0) {
      RE2::GlobalReplace(&request.prose, kind.pattern, ",");
    }
  }
  return request;
}

}  // namespace weir::search
