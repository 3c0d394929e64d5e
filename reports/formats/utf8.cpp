#include "reports/formats/utf8.hpp"

#include <algorithm>

#include <boost/locale/encoding_utf.hpp>

#include "harness/common/text.hpp"

namespace headbench::reports {
namespace {

bool starts_letter(char byte) { return (byte & 0xc0) != 0x80; }

}  // namespace

std::vector<std::string> letters_of(const std::string& text) {
  std::vector<std::string> letters;
  for (const char byte : boost::locale::conv::utf_to_utf<char>(printable(text))) {
    if (starts_letter(byte)) letters.emplace_back();
    letters.back() += byte;
  }
  return letters;
}

std::string respell(const std::string& text, const Spellings& spellings) {
  std::string respelled;
  for (const std::string& letter : letters_of(text)) {
    respelled += spellings.contains(letter) ? spellings.at(letter) : letter;
  }
  return respelled;
}

size_t width_of(std::string_view text) { return std::ranges::count_if(text, starts_letter); }

std::vector<std::string> wrap(std::string_view text, size_t width) {
  std::vector<std::string> lines;
  while (width_of(text) > width) {
    size_t end = 0;
    for (size_t letters = 0; letters < width || !starts_letter(text[end]); ++end) {
      letters += starts_letter(text[end]);
    }
    const size_t space = text.find_last_of(' ', end);
    const size_t comma = text.find_last_of(',', end - 1);
    if (space != text.npos && space > 0) {
      end = space;
    } else if (comma != text.npos) {
      end = comma + 1;
    }
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(end + (text[end] == ' '));
  }
  lines.emplace_back(text);
  return lines;
}

}  // namespace headbench::reports
