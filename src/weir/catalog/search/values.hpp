// A request holds values beside its words. Their kind says which tool is wanted; their content seldom does.
#pragma once

#include <string>
#include <string_view>

namespace weir::search {

struct Request {
  /// The text without its values.
  std::string prose;
  /// URLs, paths, addresses and quotations.
  std::string values;
  /// Words for the kinds of those values: "url" for https://example.com, "file pdf" for ./a.pdf.
  std::string kinds;
};

Request separate_values(std::string_view text);

}  // namespace weir::search
