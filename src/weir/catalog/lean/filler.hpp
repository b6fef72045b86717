// Takes out of a sentence the words that carry nothing. Quotations and code stay as they are.
#pragma once

#include <string>
#include <string_view>

namespace weir::catalog {

/// Without articles, stock phrases such as `Use this tool to`, and pointers to pages that it does not link.
std::string without_filler(std::string_view sentence);

/// Without a closing clause that only illustrates or recommends, such as `, which is handy at breakfast`.
std::string without_elaboration(std::string_view sentence);

}  // namespace weir::catalog
