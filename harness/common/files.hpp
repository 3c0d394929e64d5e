#pragma once

#include <filesystem>
#include <string>

namespace headbench {

std::string read_file(const std::filesystem::path& path);

// Where writing to `path` leads, whether or not a file is there yet.
std::filesystem::path behind_links(const std::filesystem::path& path);

// Throws an InputError that names the cause, unless a file can be made or replaced at `path`.
void require_writable(const std::filesystem::path& path);

// Makes it and its parents where they are missing. Throws InputError.
void make_folder(const std::filesystem::path& folder);

struct FileNameStyle {
  char filler = '_';  // for all but letters, digits and '-'
  size_t length = 80, hash_digits = 8;
};

// A name that had to be changed gets a hash, so that no two share a file. Plain ones hold no "__".
std::string safe_file_name(const std::string& name, FileNameStyle style = {});

// TMPDIR, or else /tmp. Throws InputError unless it can be written.
std::filesystem::path temporary_files();

// A new folder among the temporary files, removed with its owner.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace headbench
