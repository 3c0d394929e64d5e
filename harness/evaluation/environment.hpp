#pragma once

#include "harness/store/cell.hpp"

namespace headbench::evaluation {

const char* version();

// The version, the processor and the instruction set, on which results repeat to the bit.
store::Properties environment();

}  // namespace headbench::evaluation
