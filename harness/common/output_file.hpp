// The one way to write a file for the user: whole or not at all, and never over data.
#pragma once

#include <cstdio>
#include <filesystem>
#include <set>
#include <string_view>

namespace headbench {

// The files that a task reads, or that stored results were made from.
using InputFiles = std::set<std::filesystem::path>;

// Those that exist, each by its one true path.
InputFiles resolved(const InputFiles& files);

bool is_database(const std::filesystem::path& path);

// Throws InputError if `path` is a database or one of the inputs, or cannot be written.
void check_output(const std::filesystem::path& path, const InputFiles& inputs);

// Until `commit`, whatever is at the path stays as it was. All three throw InputError.
class OutputFile {
 public:
  OutputFile(std::filesystem::path path, const InputFiles& inputs);
  OutputFile(const OutputFile&) = delete;
  ~OutputFile();

  void append(std::string_view bytes);
  void commit();

 private:
  void require(bool succeeded) const;

  std::filesystem::path path_;
  std::filesystem::path target_, partial_;  // empty for a stream, which is written as it comes
  std::FILE* file_;
  bool is_nameless_ = false;
};

void write_file(const std::filesystem::path& path, std::string_view text, const InputFiles& inputs);

}  // namespace headbench
