#include "device/buffer.hpp"
#include "device/cuda_queue.hpp"
#include "support/devices.hpp"

namespace fulgor {
namespace {

TEST(Streams, WorkGoesIntoTheCallersStreamWhichOutlivesTheDevice) {
  if (device_names().back() != "cuda") GTEST_SKIP() << "No GPU works here.";
  const CudaDriver cuda;
  const Queue callers(cuda, cuda.gpu(0));
  {
    const std::shared_ptr<Device> device = cuda_device(0, {}, callers.stream.get());
    const Buffer<unsigned char> bytes(*device, 1 << 28, "bytes");
    const Current current = callers.enter();
    // These take milliseconds, so a read in another stream would overtake them.
    for (unsigned char value = 1; value <= 50; ++value)
      ASSERT_EQ(cuda.fill(address(bytes.data()), value, bytes.size(), callers.stream.get()), CUDA_SUCCESS);
    unsigned char last = 0;
    bytes.download({&last, 1}, bytes.size() - 1);
    EXPECT_EQ(last, 50);
  }
  const Current current = callers.enter();
  EXPECT_EQ(cuda.wait_for_stream(callers.stream.get()), CUDA_SUCCESS);
}

}  // namespace
}  // namespace fulgor
