#include "weir/base/log.hpp"

#include "weir/base/log_capture.hpp"
#include "weir/base/system.hpp"
#include "weir/base/utf8.hpp"

namespace weir {
namespace {

std::function<void(std::string_view)>& captor() {
  thread_local std::function<void(std::string_view)> keep;
  return keep;
}

}  // namespace

LogCapture::LogCapture(std::function<void(std::string_view)> keep)
    : outer_(std::exchange(captor(), std::move(keep))) {}

LogCapture::~LogCapture() {
  captor() = std::move(outer_);
}

void log_line(std::string_view message) {
  if (captor()) {
    captor()(message);
    return;
  }
  write_diagnostics(fmt::format("weir: {}\n", utf8::printable(message)));
}

}  // namespace weir
