#pragma once

namespace fulgor {

/// The number of GPUs that the driver sees, without opening any. Throws DeviceError, with the reason, if there are
/// none.
int cuda_gpu_count();

}  // namespace fulgor
