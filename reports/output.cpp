#include "reports/output.hpp"

#include <fstream>

#include "harness/common/errors.hpp"

namespace headbench::reports {

void write_output(const std::filesystem::path& path, const std::string& text, const char* flag) {
  std::string start(15, ' ');
  if (std::filesystem::is_regular_file(path))
    std::ifstream(path).read(start.data(), std::ssize(start));
  if (start == "SQLite format 3") {
    throw InputError("{} would overwrite the database {}; choose another file", flag,
                     path.string());
  }
  if (!(std::ofstream(path) << text << std::flush)) {
    throw InputError("cannot write '{}': {}; check {}", path.string(),
                     std::generic_category().message(errno), flag);
  }
}

}  // namespace headbench::reports
