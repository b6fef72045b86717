// Diagnostics go to stderr, one line each, since stdout carries the protocol. Safe from any thread.
#pragma once

#include <string_view>
#include <utility>

#include <fmt/core.h>

namespace weir {

void log_line(std::string_view message);

template <class... Args>
void log(fmt::format_string<Args...> format, Args&&... args) {
  log_line(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace weir
