// A command's flags, and those of a run's options that it takes.
#pragma once

#include "harness/catalog/catalog.hpp"
#include "harness/common/text.hpp"
#include "harness/suite/run_options.hpp"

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

// Of a run's options, those named or else all.
std::vector<Flag> run_flags(const Words& names = {});

// A command's own flags, then those of a run's that are named.
std::vector<Flag> with_run_flags(std::vector<Flag> own, const Words& names);

// Applies whichever of a run's options are among the arguments.
suite::RunOptions apply_flags(const Arguments& arguments, suite::RunOptions options = {});

// The catalog, with a line on standard error for each file that is skipped.
catalog::Catalog discover(const suite::RunOptions& options);

// For a plugin's own words, where no run shows progress.
void print_log_line(const std::string& line);

// The list that follows --quantiles.
std::vector<double> parse_levels(const std::string& list);

}  // namespace headbench::cli
