#pragma once

#include <filesystem>
#include <string>

namespace headbench::reports {

// Throws InputError, naming `flag`, if the file cannot be written or is a database.
void write_output(const std::filesystem::path& path, const std::string& text, const char* flag);

}  // namespace headbench::reports
