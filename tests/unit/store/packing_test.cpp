#include "weir/store/packing.hpp"

#include "unit/store/support.hpp"

namespace weir::store {
namespace {

TEST(Packing, NeverReturnsOtherBytesFromADamagedFrame) {
  const std::string bytes = noise(100, 1) + std::string(100'000, 'a') + noise(100, 1);
  const std::string frame(Packed(bytes).frame());
  ASSERT_TRUE(unpack(frame) == bytes);
  for (std::size_t at = 0; at < frame.size(); ++at) {
    EXPECT_FALSE(unpack(frame.substr(0, at))) << at;
    for (const int bit : {0x01, 0x10, 0x80}) {
      std::string damaged = frame;
      damaged[at] = static_cast<char>(damaged[at] ^ bit);
      EXPECT_TRUE(unpack(damaged).value_or(bytes) == bytes) << at;
    }
  }
}

}  // namespace
}  // namespace weir::store
