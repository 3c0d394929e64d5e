#pragma once

#include <span>

namespace headbench::store {

// The SQL that takes a results file from each format to the next, beginning with an empty file.
// The latest format is their count. Add one at the end, and never change one that is released.
std::span<const char* const> migrations();

}  // namespace headbench::store
