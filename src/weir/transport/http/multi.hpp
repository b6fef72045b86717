// libcurl's transfers and their pool of connections, driven by the loop. Internal to the HTTP client.
#pragma once

#include <functional>
#include <memory>

#include "weir/async/loop.hpp"
#include "weir/transport/http/libcurl.hpp"

namespace weir::transport::http {

/// Whatever holds a transfer holds this too.
class Multi {
public:
  /// The first one initialises libcurl.
  static std::shared_ptr<Multi> create(async::Loop& loop);

  virtual ~Multi() = default;

  /// `on_end` runs after libcurl has returned, and must not start or remove a transfer.
  virtual void add(CURL* transfer, std::function<void(CURLcode)> on_end) = 0;
  virtual void remove(CURL* transfer) = 0;
};

}  // namespace weir::transport::http
