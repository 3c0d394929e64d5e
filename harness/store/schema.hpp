#pragma once

#include "harness/store/sqlite.hpp"

namespace headbench::store {

// Opens a results file, or with `create` makes one where there is none. Any other file, and one in
// a newer format, is refused untouched.
Database open_results(const std::filesystem::path& path, bool create);

}  // namespace headbench::store
