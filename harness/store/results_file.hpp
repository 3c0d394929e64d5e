#pragma once

#include "harness/store/sqlite.hpp"

namespace headbench::store {

// The SQL that takes a results file from each format to the next, beginning with an empty file.
// The latest format is their count. Add one at the end, and never change one that is released.
std::span<const char* const> migrations();

enum class Access { read, write, create };  // the last is writing, to a file that may be new

// Opens a results file in the latest format. A writer migrates an older file, a step in each
// transaction. A reader leaves it as it is, and migrates a temporary copy. Any other file, and one
// in a newer format, is refused untouched.
Database open_results(const std::filesystem::path& path, Access access,
                      std::span<const char* const> steps = migrations());

bool is_results_file(const std::filesystem::path& path);

}  // namespace headbench::store
