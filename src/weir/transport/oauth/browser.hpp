// Opening a page in the user's browser.
#pragma once

#include <string>

#include "weir/base/result.hpp"

namespace weir::transport::oauth {

/// Starts $BROWSER, or else the system's opener, with no shell, and does not wait for it. $BROWSER is a
/// program, or a program and arguments between spaces; the URL replaces `%s`, or comes last.
Result<> open_browser(const std::string& url);

}  // namespace weir::transport::oauth
