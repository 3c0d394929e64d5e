#include "reports/figures/frame.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/ranges.h>

#include "reports/formats/utf8.hpp"

namespace headbench::reports {

std::string on_screen(const Frame& frame, double x, double y) {
  return fmt::format("screen {:.5f}, {:.5f}", (frame.left + x) / frame.sheet.width,
                     1 - (frame.top + y) / frame.sheet.height);
}

std::string gnuplot_text(const std::string& text) {
  std::string quoted = "\"";
  // Even as plain text, gnuplot reads \n as a new line and &#x as a character's number, unless a
  // word joiner parts them.
  for (const unsigned char byte : respell(text, {{"&", "&\u2060"}, {"\\", "\\\u2060"}})) {
    // Digits too, since gnuplot 5 would take one for part of the escape before it.
    const bool is_plain = std::isalpha(byte) != 0 || byte == ' ' || byte > 0x7f;
    quoted += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03o}", byte);
  }
  return quoted + '"';
}

double extent_of(const std::string& text) {
  return letter_width * static_cast<double>(width_of(text));
}

std::string shortened(const std::string& name, double room) {
  const auto kept = std::max<ptrdiff_t>(static_cast<ptrdiff_t>(room / letter_width) - 1, 2);
  std::vector<std::string> letters = letters_of(name);
  if (std::ssize(letters) > kept + 1)
    letters.insert(letters.erase(letters.begin() + kept / 3, letters.end() - (kept - kept / 3)),
                   "…");
  return fmt::to_string(fmt::join(letters, ""));
}

}  // namespace headbench::reports
