#include "records.hpp"

#include <filesystem>
#include <string_view>

#include "refusal.hpp"

namespace headbench::csv {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
// A quote left open would otherwise take in the rest of the file.
constexpr size_t max_record_lines = 1000;

std::string_view trimmed(std::string_view cell) {
  for (size_t before = 0; before != cell.size();) {
    before = cell.size();
    for (const std::string_view space : {" ", "\t", "\u00A0"}) {
      if (cell.starts_with(space)) cell.remove_prefix(space.size());
      if (cell.ends_with(space)) cell.remove_suffix(space.size());
    }
  }
  return cell;
}

// Overwrites the previous record's cells, which saves allocating them again.
struct RecordBuilder {
  std::vector<std::string>& cells;
  size_t count = 0;
  bool complete = false;

  static void add_cell(void* text, size_t length, void* data) {
    auto& self = *static_cast<RecordBuilder*>(data);
    if (self.count == self.cells.size()) self.cells.emplace_back();
    std::string& cell = self.cells[self.count++];
    cell.clear();
    cell += trimmed({static_cast<const char*>(text), length});
  }
  static void end(int /*terminator*/, void* data) {
    static_cast<RecordBuilder*>(data)->complete = true;
  }
};

}  // namespace

size_t Record::width() const {
  size_t count = cells.size();
  while (count > 0 && cells[count - 1].empty()) --count;
  return count;
}

RecordReader::RecordReader(const std::string& path, char separator) {
  if (std::filesystem::is_regular_file(path)) file_.open(path, std::ios::binary);
  if (!file_.is_open()) refuse("not a file that can be read");
  if (std::filesystem::file_size(path) > max_gibibytes << 30) {
    refuse("larger than the limit of {} GiB; keep fewer rows or columns", max_gibibytes);
  }

  std::string start(4096, '\0');
  start.resize(file_.rdbuf()->sgetn(start.data(), std::ssize(start)));
  if (start.find('\0') != std::string::npos) refuse("not UTF-8 text; save it as CSV in UTF-8");
  if (start.find('\n') == std::string::npos && start.find('\r') != std::string::npos) {
    line_end_ = '\r';
  }
  file_.seekg(start.starts_with(byte_order_mark) ? std::ssize(byte_order_mark) : 0);

  csv_init(&parser_, CSV_REPALL_NL);
  csv_set_delim(&parser_, separator);
}

bool RecordReader::next(Record& record) {
  RecordBuilder builder{record.cells};
  record.line = lines_read_ + 1;
  while (!builder.complete && lines_read_ < record.line + max_record_lines &&
         std::getline(file_, line_, line_end_)) {
    ++lines_read_;
    while (line_.ends_with('\r')) line_.pop_back();
    line_ += '\n';
    if (csv_parse(&parser_, line_.data(), line_.size(), RecordBuilder::add_cell, RecordBuilder::end,
                  &builder) != line_.size()) {
      refuse_line(lines_read_, "{}", csv_strerror(csv_error(&parser_)));
    }
  }
  if (file_.bad()) refuse_line(lines_read_ + 1, "the file could not be read any further");
  record.cells.resize(builder.count);
  record.unclosed_quote = !builder.complete;
  return lines_read_ >= record.line;
}

}  // namespace headbench::csv
