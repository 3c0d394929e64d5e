#include "harness/common/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace headbench {
namespace {

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t best = std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter != to[i - 1])});
      diagonal = std::exchange(row[i], best);
    }
  }
  return row.back();
}

}  // namespace

std::string canonical_key(std::string_view key) {
  std::string canonical;
  for (const unsigned char letter : key) {
    canonical += letter == '-' ? '_' : static_cast<char>(std::tolower(letter));
  }
  return canonical;
}

std::string suggest(std::string_view word, const std::vector<std::string>& known) {
  if (known.empty()) return "there are none";
  const auto distance = [&](const std::string& other) {
    return edit_distance(canonical_key(word), canonical_key(other));
  };
  const std::string nearest = std::ranges::min(known, {}, distance);
  if (distance(nearest) <= std::max<size_t>(2, word.size() / 3)) {
    return fmt::format("did you mean '{}'?", nearest);
  }
  return fmt::format("choose from {}", fmt::join(known, ", "));
}

std::string printable(std::string_view text) {
  std::string shown(text);
  std::ranges::replace_if(shown, [](unsigned char letter) { return std::iscntrl(letter); }, ' ');
  return shown;
}

}  // namespace headbench
