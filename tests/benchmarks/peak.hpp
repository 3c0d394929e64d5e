#pragma once

namespace headbench::testing {

// Runs independent float32 multiply-adds in registers, and returns how many operations that was.
double run_multiply_adds();

}  // namespace headbench::testing
