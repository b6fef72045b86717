// The bytes of replies that wait for a worker or for the host to read them. While they are too many, weir
// takes no more large ones from servers. Only waits that end without any server's help may count, or the two
// could wait for each other. Each loop has one backlog, for its own thread only.
#pragma once

#include <cstddef>

#include "weir/async/loop.hpp"
#include "weir/async/promise.hpp"

namespace weir::async {

class Backlog {
public:
  /// Counts until it is destroyed.
  class Share {
  public:
    explicit Share(Loop& loop, std::size_t bytes = 0);
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share() { resize(0); }

    void resize(std::size_t bytes);

  private:
    Loop& loop_;
    std::size_t bytes_ = 0;
  };

  static Backlog& of(Loop& loop);

  bool is_full() const;
  /// While it is full: set, from the loop, once it no longer is.
  const Promise<bool>& room() const { return room_; }

private:
  std::size_t bytes_ = 0;
  Promise<bool> room_;
};

}  // namespace weir::async
