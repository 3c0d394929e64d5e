// Reads what users type, and words what they are told.
#pragma once

#include <string>
#include <vector>

namespace headbench {

using Words = std::vector<std::string>;

// Lower case with underscores, so that Truth-Samples and truth_samples are one key.
std::string canonical_key(std::string_view key);

// Keeps empty parts.
Words split(std::string_view text, std::string_view separators);

struct NumberRange {
  double minimum, maximum;  // inclusive
  bool is_integer = false;

  // Such as "an integer from 1 to 64".
  std::string describe() const;
};

// Both throw an InputError that begins with `subject`. A choice is given by its position.
double parse_number(const std::string& subject, std::string_view text, NumberRange range);
size_t parse_choice(const std::string& subject, std::string_view text, const Words& choices);

// The remedy for a word that is not among `known`: the nearest one, or else all of them.
std::string suggest(std::string_view word, const Words& known);

// Such as "a, b, c, d and 3 more".
std::string first_few(const Words& words);

// Control characters become spaces, so that a plugin's or a user's text cannot steer a terminal.
std::string printable(std::string_view text);

// Quoted so that a POSIX shell reads back exactly these words.
std::string shell_line(const Words& words);

}  // namespace headbench
