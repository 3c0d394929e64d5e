#include "parse/records.hpp"

#include <boost/spirit/home/x3.hpp>
#include <filesystem>

#include "parse/refusal.hpp"

namespace headbench::csv {
namespace {

namespace x3 = boost::spirit::x3;

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
// A quote left open would otherwise take in the rest of the file.
constexpr size_t max_record_lines = 1000;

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

RecordReader::RecordReader(const std::string& path, char separator) : separator_(separator) {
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
}

bool RecordReader::read_line(std::string& line) {
  if (!std::getline(file_, line, line_end_)) {
    if (file_.bad()) refuse_line(lines_read_ + 1, "the file could not be read any further");
    return false;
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
