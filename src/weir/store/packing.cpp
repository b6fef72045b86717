#include "weir/store/packing.hpp"

#include <algorithm>
#include <mutex>
#include <stdexcept>

#include <zstd.h>

#include "weir/store/errors.hpp"

namespace weir::store {
namespace {

using Compressor = std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)>;

/// One context is kept for the next use. One for each worker thread would take half a megabyte each.
Compressor swap_with_spare(Compressor compressor) {
  static std::mutex mutex;
  static Compressor spare(nullptr, ZSTD_freeCCtx);
  const std::lock_guard lock(mutex);
  spare.swap(compressor);
  return compressor;
}

Compressor take_compressor() {
  Compressor compressor = swap_with_spare({nullptr, ZSTD_freeCCtx});
  if (!compressor) {
    compressor.reset(ZSTD_createCCtx());
    if (!compressor) {
      throw std::bad_alloc();
    }
    // It is on the path of the reply. Lower levels lose in writing what they save here.
    ZSTD_CCtx_setParameter(compressor.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(compressor.get(), ZSTD_c_checksumFlag, 1);
  }
  return compressor;
}

}  // namespace

Packed::Packed(std::string_view bytes) {
  const std::size_t capacity = ZSTD_compressBound(bytes.size());
  buffer_ = std::make_unique_for_overwrite<char[]>(capacity);
  Compressor compressor = take_compressor();
  size_ = ZSTD_compress2(compressor.get(), buffer_.get(), capacity, bytes.data(), bytes.size());
  if (ZSTD_isError(size_) != 0) {
    throw std::runtime_error(ZSTD_getErrorName(size_));
  }
  swap_with_spare(std::move(compressor));
}

std::optional<std::string> unpack(std::string_view frame) {
  // The size may be the damaged part, so it only reserves, and memory is touched as real bytes come.
  constexpr unsigned long long most_reserved = 256ULL << 20U;
  constexpr std::size_t step = std::size_t{1} << 20U;
  const auto declared = ZSTD_getFrameContentSize(frame.data(), frame.size());
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!context) {
    throw std::bad_alloc();
  }
  std::string bytes;
  bytes.reserve(std::min(declared, most_reserved) + spare_capacity);
  ZSTD_inBuffer input{frame.data(), frame.size(), 0};
  for (;;) {
    const std::size_t done = bytes.size();
    bytes.resize(done + std::min<std::size_t>(declared - done, step));
    ZSTD_outBuffer output{bytes.data(), bytes.size(), done};
    const std::size_t status = ZSTD_decompressStream(context.get(), &output, &input);
    bytes.resize(output.pos);
    if (status == 0) {
      bytes.reserve(bytes.size() + spare_capacity);
      return bytes;
    }
    if (ZSTD_isError(status) != 0 || output.pos == done) {
      return std::nullopt;
    }
  }
}

Result<PackedOriginal> pack_original(const Key& key, const Label& label, std::string_view bytes,
                                     const Retention& retention) {
  // Without this, the indexes of many tiny originals would escape the cap.
  const std::size_t bookkeeping = 128 + 3 * key.caller.size() + 2 * key.id.size();
  PackedOriginal packed{.header = Packed(label.header), .bytes = Packed(bytes)};
  packed.cost = packed.header.frame().size() + packed.bytes.frame().size() + label.call.size() + bookkeeping;
  if (packed.cost > retention.max_bytes) {
    return too_large(packed.cost, retention);
  }
  return packed;
}

Result<Lookup> unpack_original(const Key& key, std::string call, std::string_view header,
                               std::string_view bytes) {
  auto plain_header = unpack(header);
  auto plain_bytes = unpack(bytes);
  if (!plain_header || !plain_bytes) {
    return fail("the stored copy of {} is damaged; it came from {}", key.id, call);
  }
  return Original{.label = {std::move(call), std::move(*plain_header)}, .bytes = std::move(*plain_bytes)};
}

Result<std::optional<std::string>> unpack_value(const std::optional<std::string>& frame) {
  if (!frame) {
    return std::nullopt;
  }
  if (auto value = unpack(*frame)) {
    return value;
  }
  return fail("a stored value is damaged");
}

}  // namespace weir::store
