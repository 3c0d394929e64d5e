// Cuts a file into records of cells, with a Boost.Spirit grammar, and keeps cells by column.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "parse/refusal.hpp"

struct gzFile_s;

namespace headbench::csv {

struct Record {
  size_t line = 0;                 // where it starts, from 1
  std::vector<std::string> cells;  // without quotes or surrounding spaces
  bool unclosed_quote = false;

  // The number of cells up to the last that is not empty.
  size_t width() const;
};

// zlib reads a plain file as it does a gzipped one.
class RecordReader {
 public:
  RecordReader(const std::string& path, char separator);

  // False at the end of the file. An empty line gives a record of no cells.
  bool next(Record& record);

 private:
  // False at the end of the file.
  bool read_block();
  bool read_line(std::string& line);

  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
  std::string block_;
  size_t used_ = 0, bytes_read_ = 0;  // of the block, and of the file
  char separator_, line_end_ = '\n';
  std::string text_;
  size_t lines_read_ = 0;
};

// A column's cells, end to end. They stay text until all are read, because any one of them may
// settle how the others are meant.
class TextColumn {
 public:
  // Saves copying while it grows; what is never filled costs no memory.
  void reserve(size_t bytes, size_t rows) {
    text_.reserve(bytes);
    starts_.reserve(rows + 1);
    lines_.reserve(rows);
  }

  void add(std::string_view cell, size_t line) {
    // A time is kept for each value that it belongs to, which can outgrow the file.
    if (text_.size() + cell.size() > UINT32_MAX)
      refuse_line(line, "a column's text passes the limit of 4 GiB; keep fewer rows or columns");
    text_ += cell;
    starts_.push_back(static_cast<uint32_t>(text_.size()));
    lines_.push_back(static_cast<uint32_t>(line));
  }

  size_t size() const { return lines_.size(); }
  size_t line(size_t row) const { return lines_[row]; }
  const std::vector<uint32_t>& lines() const { return lines_; }
  std::string_view operator[](size_t row) const {
    return {text_.data() + starts_[row], starts_[row + 1] - starts_[row]};
  }

 private:
  std::string text_;
  std::vector<uint32_t> starts_{0}, lines_;
};

}  // namespace headbench::csv
