#pragma once

#include "harness/worker/protocol.hpp"

namespace headbench::worker {

// Of this process. Its time includes its descendants', whether they still run or have ended.
Usage own_usage();

}  // namespace headbench::worker
