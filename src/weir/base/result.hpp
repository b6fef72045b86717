// Expected failures are values. An Error's message is for people: what failed, where, and what to try.
#pragma once

#include <string>
#include <utility>

#include <fmt/core.h>
#include <tl/expected.hpp>

namespace weir {

struct Error {
  std::string message;
};

template <class T = void>
using Result = tl::expected<T, Error>;

/// `return fail("no tool named {}", name);` in any function that returns a Result.
template <class... Args>
tl::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) {
  return tl::unexpected(Error{fmt::format(format, std::forward<Args>(args)...)});
}

/// Passes on the error of another Result.
inline tl::unexpected<Error> fail(Error error) {
  return tl::unexpected(std::move(error));
}

}  // namespace weir
