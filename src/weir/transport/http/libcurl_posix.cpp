#include <stdexcept>

#include <dlfcn.h>
#include <fmt/core.h>

#include "weir/transport/http/libcurl.hpp"

namespace weir::transport::http {

void* find_in_libcurl(const char* name) {
  static void* const library = dlopen("libcurl.so.4", RTLD_LAZY);
  void* const address = library != nullptr ? dlsym(library, name) : nullptr;
  if (address == nullptr) {
    throw std::runtime_error(
        fmt::format("HTTP needs libcurl.so.4 with {}; install libcurl 7.88 or newer", name));
  }
  return address;
}

}  // namespace weir::transport::http
