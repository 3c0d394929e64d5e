// A command's options on Boost.Program_options, which only this file's source has to compile.
#pragma once

#include <map>
#include <optional>

#include "harness/common/text.hpp"

namespace headbench::cli {

struct Flag {
  std::string name;
  std::string value;  // the placeholder in --help; empty for a switch
  std::string help;
  bool repeats = false;
};

struct Syntax {
  std::string usage;  // after "headbench "
  std::string purpose;
  std::vector<Flag> flags;
  size_t fewest_operands = 0, most_operands = 0;
};

// Thrown once --help has been printed.
struct HelpShown {};

class Arguments {
 public:
  // Throws InputError for words that do not fit.
  Arguments(const Syntax& syntax, const Words& words);

  const Words& operands() const { return operands_; }
  bool has(const std::string& flag) const { return values_.contains(flag); }
  Words all(const std::string& flag) const { return has(flag) ? values_.at(flag) : Words{}; }

  std::optional<std::string> get(const std::string& flag) const {
    return has(flag) ? std::optional(values_.at(flag).front()) : std::nullopt;
  }

  // Throws InputError if it is not given.
  std::string required(const std::string& flag) const;

 private:
  std::string usage_;
  Words operands_;
  std::map<std::string, Words> values_;
};

}  // namespace headbench::cli
