#include "harness/common/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>

#include "harness/common/errors.hpp"
#include "harness/common/files.hpp"

namespace headbench {
namespace {

namespace fs = std::filesystem;

// Such as a pipe, or /dev/stdout wherever that leads.
bool is_stream(const fs::path& path) {
  const fs::path folder = path.parent_path();
  return fs::is_other(path) || (fs::exists(path) && (folder == "/dev" || folder == "/dev/fd" ||
                                                     folder == "/proc/self/fd"));
}

}  // namespace

InputFiles resolved(const InputFiles& files) {
  InputFiles found;
  std::error_code absent;
  for (const fs::path& file : files) {
    if (fs::is_regular_file(file, absent)) found.insert(fs::canonical(file));
  }
  return found;
}

bool is_database(const fs::path& path) {
  std::string start(15, ' ');
  if (fs::is_regular_file(path)) std::ifstream(path).read(start.data(), std::ssize(start));
  return start == "SQLite format 3";
}

void check_output(const fs::path& path, const InputFiles& inputs) {
  if (is_database(path)) {
    throw InputError("writing '{}' would overwrite a database; name another file", path.string());
  }
  std::error_code absent;
  for (const fs::path& input : inputs) {
    if (!fs::equivalent(input, path, absent)) continue;
    throw InputError(
        "writing '{}' would overwrite an input of this or a stored task; name another file",
        path.string());
  }
  if (!is_stream(path)) require_writable(path);
}

OutputFile::OutputFile(fs::path path, const InputFiles& inputs) : path_(std::move(path)) {
  check_output(path_, inputs);
  if (!is_stream(path_)) {
    target_ = behind_links(path_);
    partial_ =
        target_.parent_path() / fmt::format("headbench-{:08x}.partial", std::random_device()());
  }
  // Without a name, it leaves nothing behind after a kill. NFS has no such files.
  const int nameless = partial_.empty() ? -1
                                        : open(partial_.parent_path().c_str(),
                                               O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  is_nameless_ = nameless >= 0;
  file_ = is_nameless_       ? fdopen(nameless, "w")
          : partial_.empty() ? std::fopen(path_.c_str(), "ae")
                             : std::fopen(partial_.c_str(), "wxe");
  require(file_ != nullptr);
  std::error_code is_new;
  const fs::file_status old = fs::status(target_, is_new);
  if (!is_new) fchmod(fileno(file_), static_cast<mode_t>(old.permissions()));
}

OutputFile::~OutputFile() {
  std::fclose(file_);
  std::error_code already_gone;
  fs::remove(partial_, already_gone);
}

void OutputFile::require(bool succeeded) const {
  if (!succeeded) throw InputError("cannot write '{}': {}", path_.string(), std::strerror(errno));
}

void OutputFile::append(std::string_view bytes) {
  require(std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size());
}

void OutputFile::commit() {
  require(std::fflush(file_) == 0);
  if (partial_.empty()) return;
  require(fsync(fileno(file_)) == 0);
  if (is_nameless_) {
    const std::string own = fmt::format("/proc/self/fd/{}", fileno(file_));
    require(linkat(AT_FDCWD, own.c_str(), AT_FDCWD, partial_.c_str(), AT_SYMLINK_FOLLOW) == 0);
  }
  require(std::rename(partial_.c_str(), target_.c_str()) == 0);
}

void write_file(const fs::path& path, std::string_view text, const InputFiles& inputs) {
  OutputFile file(path, inputs);
  file.append(text);
  file.commit();
}

}  // namespace headbench
