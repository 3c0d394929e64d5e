#pragma once

#include "harness/analysis/leaderboard.hpp"
#include "reports/formats/table.hpp"

namespace headbench::reports {

// What users call heads, datasets, metrics, options and columns in place of their own names.
struct Names {
  std::map<std::string, std::string> texts, latex;

  bool has(const std::string& name) const { return texts.contains(name) || latex.contains(name); }
  // A variant without a name of its own takes the text of the one that it adds options to.
  Heading of(const std::string& name) const;
  Field field(const std::string& name) const;
};

// From each OLD=NEW. Throws InputError for one that names nothing in the report, nor a head or a
// dataset elsewhere in the file, so that one list serves all of a paper's tables.
std::map<std::string, std::string> read_names(const Words& given, const store::Store& store,
                                              std::span<const analysis::Leaderboard> leaderboards);

}  // namespace headbench::reports
