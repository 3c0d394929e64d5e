#include "harness/common/shell.hpp"

#include <algorithm>
#include <cctype>
#include <cstdio>

namespace headbench {
namespace {

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) ||
           std::string_view("-_./=:,+%").find(static_cast<char>(letter)) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string text = "'";
  for (const char letter : word) text += letter == '\'' ? "'\\''" : std::string(1, letter);
  return text + "'";
}

}  // namespace

std::string shell_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
  return line;
}

std::optional<std::string> first_line_of(const std::string& command) {
  std::FILE* pipe = popen(command.c_str(), "re");
  if (!pipe) return std::nullopt;
  std::string output;
  for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) output += static_cast<char>(letter);
  if (pclose(pipe) != 0) return std::nullopt;
  return output.substr(0, output.find('\n'));
}

}  // namespace headbench
