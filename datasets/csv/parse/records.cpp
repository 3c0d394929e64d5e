#include "parse/records.hpp"

#include <zlib.h>

#include <boost/spirit/home/x3.hpp>
#include <filesystem>

#include "parse/refusal.hpp"

namespace headbench::csv {
namespace {

namespace x3 = boost::spirit::x3;

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
// A quote left open would otherwise take in the rest of the file.
constexpr size_t max_record_lines = 1000;

void check_size(size_t bytes) {
  if (bytes > max_gibibytes << 30)
    refuse("larger than the limit of {} GiB; keep fewer rows or columns", max_gibibytes);
}

std::string_view trimmed(std::string_view cell) {
  const auto is_visible = [](char c) { return c > ' ' && c <= '~'; };
  if (!cell.empty() && is_visible(cell.front()) && is_visible(cell.back())) return cell;
  for (size_t before = 0; before != cell.size();) {
    before = cell.size();
    for (const std::string_view space : {" ", "\t", "\u00A0"}) {
      if (cell.starts_with(space)) cell.remove_prefix(space.size());
      if (cell.ends_with(space)) cell.remove_suffix(space.size());
    }
  }
  return cell;
}

// RFC 4180, made lenient: blanks may surround the quotes, and a quote that neither opens nor closes
// a cell is text, as in 5" pipe.
auto blanks(char separator) { return *((x3::lit(' ') | '\t' | '\r') - separator); }
auto closing_quote(char separator) { return '"' >> blanks(separator) >> &(separator | x3::eoi); }
auto quoted_text(char separator) {
  return *(~x3::char_('"') | (x3::lit('"') >> '"') | (x3::lit('"') - closing_quote(separator)));
}

bool parses(std::string_view text, const auto& grammar) {
  const char* at = text.data();
  return x3::parse(at, at + text.size(), grammar);
}

// False if a quote is still open at the end. Reuses the strings in `cells`, to save allocations.
bool parse_cells(std::string_view text, char separator, std::vector<std::string>& cells) {
  size_t count = 0;
  const auto add = [&](const auto& match) {
    if (count == cells.size()) cells.emplace_back();
    cells[count].clear();
    cells[count++] += trimmed({x3::_attr(match).begin(), x3::_attr(match).end()});
  };
  const auto add_quoted = [&](const auto& match) {
    add(match);
    std::string& cell = cells[count - 1];
    for (size_t at = 0; (at = cell.find("\"\"", at)) != std::string::npos;) cell.erase(++at, 1);
  };
  const auto quoted =
      '"' >> x3::raw[quoted_text(separator)][add_quoted] >> closing_quote(separator);
  const auto bare = !x3::lit('"') >> x3::raw[*~x3::char_(separator)][add];
  const auto record = (blanks(separator) >> (quoted | bare)) % separator;
  const bool closed = parses(text, (blanks(separator) >> x3::eoi) | (record >> x3::eoi));
  cells.resize(count);
  return closed;
}

}  // namespace

size_t Record::width() const {
  size_t count = cells.size();
  while (count > 0 && cells[count - 1].empty()) --count;
  return count;
}

RecordReader::RecordReader(const std::string& path, char separator)
    : file_(std::filesystem::is_regular_file(path) ? gzopen(path.c_str(), "rb") : nullptr, gzclose),
      separator_(separator) {
  if (!file_) refuse("not a file that can be read");
  check_size(std::filesystem::file_size(path));
  read_block();
  const std::string_view start = std::string_view(block_).substr(0, 4096);
  if (start.find('\0') != std::string::npos) refuse("not UTF-8 text; save it as CSV in UTF-8");
  if (block_.find('\n') == std::string::npos && block_.find('\r') != std::string::npos) {
    line_end_ = '\r';
  }
  if (start.starts_with(byte_order_mark)) used_ = byte_order_mark.size();
}

bool RecordReader::read_block() {
  block_.resize(1 << 16);
  const int count = gzread(file_.get(), block_.data(), block_.size());
  int error = Z_OK;
  gzerror(file_.get(), &error);
  if (error != Z_OK) refuse("it is damaged or cut short, and cannot be read to its end");
  block_.resize(count);
  check_size(bytes_read_ += count);
  used_ = 0;
  return count > 0;
}

bool RecordReader::read_line(std::string& line) {
  line.clear();
  for (;;) {
    const size_t end = block_.find(line_end_, used_);
    line.append(block_, used_, end - used_);
    used_ = end + 1;
    if (end != std::string::npos) break;
    if (read_block()) continue;
    if (line.empty()) return false;
    break;
  }
  ++lines_read_;
  while (line.ends_with('\r')) line.pop_back();
  return true;
}

bool RecordReader::next(Record& record) {
  if (!read_line(text_)) return false;
  record.line = lines_read_;
  bool closed = parse_cells(text_, separator_, record.cells);
  for (std::string line;
       !closed && lines_read_ < record.line + max_record_lines && read_line(line);) {
    text_ += '\n' + line;
    // Parsing all of it again at every line would take quadratic time.
    closed = parses(line, quoted_text(separator_) >> '"') &&
             parse_cells(text_, separator_, record.cells);
  }
  record.unclosed_quote = !closed;
  return true;
}

}  // namespace headbench::csv
