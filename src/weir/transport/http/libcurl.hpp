// libcurl, loaded when it is first called. It brings some thirty libraries with it, which would cost
// milliseconds and megabytes to every weir that has only local servers.
#pragma once

#include <atomic>

#include <curl/curl.h>

namespace weir::transport::http {

/// Throws if libcurl is not installed. Safe from any thread.
void* find_in_libcurl(const char* name);

/// Is called like the function that it names.
template <class Function>
struct FromLibcurl {
  using Pointer = Function*;
  operator Pointer() const {
    void* address = found.load(std::memory_order_acquire);
    if (address == nullptr) {
      found = address = find_in_libcurl(name);
    }
    return reinterpret_cast<Pointer>(address);
  }

  const char* name;
  mutable std::atomic<void*> found = nullptr;
};

// In this namespace, these hide libcurl's own declarations. One that is missing here fails to link.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare.
#define WEIR_FROM_LIBCURL(name)                               \
  inline constinit const FromLibcurl<decltype(::name)> name { \
    #name                                                     \
  }
// NOLINTEND(bugprone-macro-parentheses)
WEIR_FROM_LIBCURL(curl_easy_cleanup);
WEIR_FROM_LIBCURL(curl_easy_escape);
WEIR_FROM_LIBCURL(curl_easy_getinfo);
WEIR_FROM_LIBCURL(curl_easy_init);
WEIR_FROM_LIBCURL(curl_easy_setopt);
WEIR_FROM_LIBCURL(curl_easy_strerror);
WEIR_FROM_LIBCURL(curl_easy_unescape);
WEIR_FROM_LIBCURL(curl_free);
WEIR_FROM_LIBCURL(curl_global_init);
WEIR_FROM_LIBCURL(curl_multi_add_handle);
WEIR_FROM_LIBCURL(curl_multi_cleanup);
WEIR_FROM_LIBCURL(curl_multi_info_read);
WEIR_FROM_LIBCURL(curl_multi_init);
WEIR_FROM_LIBCURL(curl_multi_remove_handle);
WEIR_FROM_LIBCURL(curl_multi_setopt);
WEIR_FROM_LIBCURL(curl_multi_socket_action);
WEIR_FROM_LIBCURL(curl_slist_append);
WEIR_FROM_LIBCURL(curl_slist_free_all);
WEIR_FROM_LIBCURL(curl_url);
WEIR_FROM_LIBCURL(curl_url_cleanup);
WEIR_FROM_LIBCURL(curl_url_get);
WEIR_FROM_LIBCURL(curl_url_set);
WEIR_FROM_LIBCURL(curl_url_strerror);
#undef WEIR_FROM_LIBCURL

}  // namespace weir::transport::http
