// For the commands that read a results file.
#pragma once

#include "harness/analysis/filter.hpp"
#include "harness/analysis/leaderboard.hpp"
#include "harness/cli/arguments.hpp"
#include "reports/formats/formats.hpp"
#include "reports/tables/view.hpp"

namespace headbench::cli {

using Leaderboards = std::vector<analysis::Leaderboard>;

inline const Flag db_flag{"db", "FILE", "the results file (default results.db)"};
inline const Flag label_flag{"label", "TEXT", "the run to use (default: each head's latest)"};
inline const Flag format_flag{"format", "NAME",
                              "table (default), markdown, latex, tabular, html, csv or json"};
inline const Flag select_flag{"select", "HOW",
                              "of a sweep's variants: all (default), or the best on validation"};

std::string db_of(const Arguments& arguments);
reports::Format format_of(const Arguments& arguments);
analysis::Selection selection_of(const Arguments& arguments);

// Such as "no results have the label 'x'; did you mean 'y'?", or nothing if some have.
std::string unknown_label(const store::Store& store, const std::string& label);
// Throws InputError with that.
void require_label(const store::Store& store, const std::string& label);
// Throws NothingToCompare if there are no results.
std::vector<Night> require_nights(const store::Store& store);

// Throws NothingToCompare if all are trials.
const Night& latest_night(const std::vector<Night>& nights);

// Both throw InputError for an unknown label, and NothingToCompare for an empty file.
std::vector<store::Standing> read_standings(const store::Store& store,
                                            const std::optional<std::string>& label,
                                            const analysis::Filter& filter);
Leaderboards read_leaderboards(const store::Store& store, const std::optional<std::string>& label,
                               analysis::Selection selection = analysis::Selection::all,
                               const analysis::Filter& filter = {});

// Each leaderboard's histograms, for a terminal.
std::string shapes_of(const store::Store& store, const Leaderboards& leaderboards,
                      const reports::View& view);

// Of a run that has just been stored: its leaderboard or, on several datasets, its matrix.
void show_stored(const std::filesystem::path& db, const std::string& label);

}  // namespace headbench::cli
