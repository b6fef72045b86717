#include "unit/transport/http/rig.hpp"

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include <boost/asio/io_context.hpp>

#include "weir/base/system.hpp"

namespace weir::transport::http {
namespace {

async::Task<> nothing() {
  co_return;
}

async::Task<bool> to_the_end(async::Task<> task) {
  co_await task;
  co_return true;
}

}  // namespace

void Seen::reply(int status, std::string text, Headers more) const {
  if (text.starts_with('{')) {
    more.emplace_back("Content-Type", "application/json");
  }
  exchange->reply(status, std::move(more), std::move(text));
  end();
}

void Seen::stream(std::string events) const {
  exchange->begin(200, {{"Content-Type", "text/event-stream"}});
  exchange->write(std::move(events));
}

Mock::Mock(async::Loop& loop, Script script, ServerLimits limits) : script_(std::move(script)) {
  const auto handler = [this](const auto& exchange) { return handle(exchange); };
  server = Server::listen(loop, "127.0.0.1", 0, handler, limits).value();
}

std::string Mock::url(std::string_view path) const {
  return fmt::format("http://127.0.0.1:{}{}", server->port(), path);
}

async::Task<> Mock::handle(std::shared_ptr<Exchange> exchange) {
  auto body = co_await exchange->read_body();
  if (!body) {
    co_return;
  }
  const Seen request = seen.emplace_back(Seen{exchange->request(), std::move(*body), exchange});
  exchange->disconnected().then([ended = request.ended](bool /*gone*/) { ended.set(true); });
  script_(request);
  co_await request.ended;
}

Rig::Rig() : state(testing::TempDir() + "weir-" + random_id(12)) {
  setenv("XDG_STATE_HOME", state.c_str(), 1);
}

Rig::~Rig() {
  loop.run(nothing());
  std::filesystem::remove_all(state);
}

void Rig::until(const std::function<bool()>& done) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!done()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error("what the test waits for never came");
    }
    loop.context().restart();
    loop.context().run_one_for(std::chrono::milliseconds(5));
  }
}

void Rig::await(async::Task<> task) {
  await(to_the_end(std::move(task)));
}

}  // namespace weir::transport::http
