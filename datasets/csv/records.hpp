// Cuts a file into records of cells, with libcsv.
#pragma once

#include <csv.h>

#include <fstream>
#include <string>
#include <vector>

namespace headbench::csv {

struct Record {
  size_t line = 0;                 // where it starts, from 1
  std::vector<std::string> cells;  // without quotes or surrounding spaces
  bool unclosed_quote = false;

  // The number of cells up to the last that is not empty.
  size_t width() const;
};

class RecordReader {
 public:
  RecordReader(const std::string& path, char separator);
  RecordReader(const RecordReader&) = delete;
  ~RecordReader() { csv_free(&parser_); }

  // False at the end of the file. An empty line gives a record of no cells.
  bool next(Record& record);

 private:
  std::ifstream file_;
  csv_parser parser_{};
  char line_end_ = '\n';
  std::string line_;
  size_t lines_read_ = 0;
};

}  // namespace headbench::csv
