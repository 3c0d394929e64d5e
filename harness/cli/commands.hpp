// A file for each command. Each takes the words after its name, and returns the exit status.
#pragma once

#include <optional>

#include "harness/cli/arguments.hpp"
#include "harness/evaluation/run_options.hpp"
#include "harness/host/catalog.hpp"
#include "reports/choice.hpp"
#include "reports/leaderboard.hpp"

namespace headbench::cli {

enum ExitStatus { fine = 0, failed = 1, bad_input = 2, nothing_to_compare = 3 };

int run(const Words& words);
int describe(const Words& words);
int forecast(const Words& words);
int list(const Words& words);
int report(const Words& words);
int compare(const Words& words);
int new_project(const Words& words);
int validate(const Words& words);
int export_task(const Words& words);
int score(const Words& words);

// Run's numbers as flags: those named, or else all.
void add_number_flags(Syntax& syntax, const Words& names = {});
void take_numbers(const Arguments& arguments, evaluation::RunOptions& options);

inline const Flag db_flag{"db", "FILE", "the results file (default results.db)"};
inline const Flag label_flag{"label", "TEXT", "the run to use (default: each head's latest)"};
inline const Flag format_flag{"format", "NAME",
                              "table (default), markdown, latex, html, csv or json"};

inline std::string db_of(const Arguments& arguments) {
  return arguments.get("db").value_or("results.db");
}

// From whichever of a run's flags the command has.
evaluation::RunOptions run_options_from(const Arguments& arguments);

// The catalog, with a line on standard error for each file that is skipped.
host::Catalog discover(const std::vector<std::filesystem::path>& folders, double timeout = 0);

// Throws InputError for an unknown label, and NothingToCompare for an empty file.
std::vector<reports::Leaderboard> read_leaderboards(
    const std::filesystem::path& db, const std::optional<std::string>& label,
    reports::Selection selection = reports::Selection::all, const reports::Choice& choice = {});

// The leaderboards of a run that has just been stored.
void show_stored(const std::filesystem::path& db, const std::string& label);

}  // namespace headbench::cli
