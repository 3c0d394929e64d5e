#include "harness/common/text.hpp"

#include <cctype>
#include <charconv>
#include <cmath>

#include <fmt/ranges.h>
#include <boost/algorithm/string/replace.hpp>

#include "harness/common/edit_distance.hpp"
#include "harness/common/errors.hpp"

namespace headbench {

std::string canonical_key(std::string_view key) {
  std::string canonical;
  for (const unsigned char letter : key) {
    canonical += letter == '-' ? '_' : static_cast<char>(std::tolower(letter));
  }
  return canonical;
}

Words split(std::string_view text, std::string_view separators) {
  Words parts(1);
  for (const char letter : text) {
    if (separators.find(letter) == separators.npos) {
      parts.back() += letter;
    } else {
      parts.emplace_back();
    }
  }
  return parts;
}

std::string NumberRange::describe() const {
  return fmt::format("{} from {} to {}", is_integer ? "an integer" : "a number", minimum, maximum);
}

double parse_number(const std::string& subject, std::string_view text, NumberRange range) {
  const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
  double number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  const bool fits = number >= range.minimum && number <= range.maximum &&
                    (!range.is_integer || number == std::floor(number));
  if (error == std::errc() && end == digits.end() && fits) return number;
  throw InputError("{} must be {}, not '{}'", subject, range.describe(), text);
}

size_t parse_choice(const std::string& subject, std::string_view text, const Words& choices) {
  const std::string key = canonical_key(text);
  auto found = std::ranges::find(choices, key, canonical_key);
  // A suite writes yes and no as TOML's true and false.
  if (found == choices.end() && (key == "true" || key == "false")) {
    found = std::ranges::find(choices, key == "true" ? "yes" : "no");
  }
  if (found != choices.end()) return found - choices.begin();
  throw InputError("{} must be {}, not '{}'", subject, fmt::join(choices, " or "), text);
}

std::string suggest(std::string_view word, const Words& known) {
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

std::string first_few(const Words& words) {
  constexpr size_t most = 4;
  if (words.size() <= most) return fmt::to_string(fmt::join(words, ", "));
  return fmt::format("{} and {} more", fmt::join(std::span(words).first(most), ", "),
                     words.size() - most);
}

std::string printable(std::string_view text) {
  std::string shown(text);
  std::ranges::replace_if(shown, [](unsigned char letter) { return std::iscntrl(letter); }, ' ');
  return shown;
}

std::string shell_line(const Words& words) {
  constexpr std::string_view plain_marks = "-_./=:,+%";
  const auto is_plain = [&](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) ||
           plain_marks.find(letter) != plain_marks.npos;
  };
  Words quoted = words;
  for (std::string& word : quoted) {
    if (!word.empty() && std::ranges::all_of(word, is_plain)) continue;
    word = fmt::format("'{}'", boost::replace_all_copy(word, "'", R"('\'')"));
  }
  return fmt::to_string(fmt::join(quoted, " "));
}

}  // namespace headbench
