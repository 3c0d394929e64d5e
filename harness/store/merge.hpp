#pragma once

#include <filesystem>

namespace headbench::store {

// Copies, in one transaction, the cells that `target` lacks or holds as earlier failures, and
// returns their count. Throws InputError if the two hold one label with different inputs.
size_t merge(const std::filesystem::path& target, const std::filesystem::path& source);

}  // namespace headbench::store
