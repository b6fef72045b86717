#include "weir/gateway/outlet.hpp"

#include "weir/json/build.hpp"

namespace weir::gateway {
namespace {

class BatchOutlet final : public Outlet {
public:
  BatchOutlet(std::shared_ptr<Outlet> outlet, std::size_t size) : outlet_(std::move(outlet)), left_(size) {}

  void send(std::string message) override { outlet_->send(std::move(message)); }
  bool is_congested() const override { return outlet_->is_congested(); }

  void finish(std::optional<Response> response) override {
    if (response) {
      responses_.add(json::Raw{std::move(response->text)});
    }
    if (--left_ == 0) {
      outlet_->finish(responses_.empty() ? std::nullopt : std::optional(Response{responses_.text()}));
    }
  }

private:
  std::shared_ptr<Outlet> outlet_;
  std::size_t left_;
  json::Array responses_;
};

}  // namespace

std::shared_ptr<Outlet> batch_outlet(std::shared_ptr<Outlet> outlet, std::size_t size) {
  return std::make_shared<BatchOutlet>(std::move(outlet), size);
}

}  // namespace weir::gateway
