// Gives the csv dataset a file made from text.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "support/catch.hpp"
#include "support/loaded_plugin.hpp"

namespace headbench::testing {

using CsvOptions = std::map<std::string, std::string>;

struct CsvFile {
  explicit CsvFile(const std::string& text) { std::ofstream(path, std::ios::binary) << text; }
  CsvFile(const CsvFile&) = delete;
  ~CsvFile() { std::filesystem::remove(path); }

  std::filesystem::path path =
      std::filesystem::temp_directory_path() / fmt::format("headbench-test-{}.csv", getpid());
};

struct CsvResult {
  std::vector<Series> series;
  std::string log;
};

inline CsvResult load_path(const std::string& path, CsvOptions options = {}) {
  options["path"] = path;
  LoadedPlugin plugin("csv", options);
  return {plugin.load(1, 1, 1), plugin.log().at(0)};
}

inline CsvResult load_text(const std::string& text, const CsvOptions& options = {}) {
  return load_path(CsvFile(text).path, options);
}

// As "1 nan 3 | 4 5": unlike the numbers, the text of two missing values compares equal.
inline std::string values_of(const std::string& text, const CsvOptions& options = {}) {
  std::vector<std::string> parts;
  for (const Series& series : load_text(text, options).series) {
    parts.push_back(fmt::format("{}", fmt::join(series.values, " ")));
  }
  return fmt::format("{}", fmt::join(parts, " | "));
}

}  // namespace headbench::testing
