#include "harness/common/files.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>

#include "harness/common/descriptor.hpp"
#include "harness/common/errors.hpp"
#include "harness/common/hash.hpp"

namespace headbench {
namespace {

namespace fs = std::filesystem;

// Why nothing can be written there, to follow its name; or nothing.
std::string write_obstacle(const fs::path& path) {
  if (access(path.c_str(), W_OK) == 0) return {};
  if (errno == EACCES || errno == EROFS) return "is read-only";
  return errno == ENOENT ? "does not exist"
                         : fmt::format("cannot be used: {}", std::strerror(errno));
}

}  // namespace

std::string read_file(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError("cannot read '{}': {}", path.string(), std::strerror(errno));
  return (std::ostringstream() << file.rdbuf()).str();
}

fs::path behind_links(const fs::path& path) {
  const fs::path target = fs::weakly_canonical(fs::absolute(path));
  return fs::is_symlink(target) ? behind_links(target.parent_path() / fs::read_symlink(target))
                                : target;
}

void require_writable(const fs::path& path) {
  const auto refuse = [&](const std::string& subject, const std::string& obstacle) {
    if (obstacle.empty()) return;
    throw InputError("cannot write '{}': {} {}; choose another place", path.string(), subject,
                     obstacle);
  };
  const fs::path target = behind_links(path);
  if (fs::exists(target))
    refuse("it", fs::is_directory(target) ? "is a folder" : write_obstacle(target));
  refuse(fmt::format("the folder '{}'", target.parent_path().string()),
         write_obstacle(target.parent_path() / ""));
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw InputError("cannot make the folder '{}': {}", folder.string(), error.message());
}

std::string safe_file_name(const std::string& name, FileNameStyle style) {
  std::string safe = name.substr(0, style.length);
  std::ranges::replace_if(
      safe, [](unsigned char letter) { return !std::isalnum(letter) && letter != '-'; },
      style.filler);
  const bool is_plain = safe == name && name.find("__") == name.npos;
  return is_plain ? safe : safe + '-' + hex(hash_of(name)).substr(0, style.hash_digits);
}

fs::path temporary_files() {
  const char* variable = std::getenv("TMPDIR");
  fs::path folder = fs::absolute(variable && *variable ? variable : "/tmp");
  if (const std::string obstacle = write_obstacle(folder / ""); !obstacle.empty()) {
    throw InputError("the folder for temporary files, '{}', {}; set TMPDIR to another",
                     folder.string(), obstacle);
  }
  return folder;
}

TemporaryFolder::TemporaryFolder() {
  std::string pattern = temporary_files() / "headbench-XXXXXX";
  checked(mkdtemp(pattern.data()) ? 0 : -1, "making a folder in TMPDIR");
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace headbench
