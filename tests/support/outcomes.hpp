#pragma once

#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/workspace.hpp"

namespace headbench::testing {

inline const std::string two_heads =
    " --head gaussian:steps=30,width=8,name=g --head climatology --seeds 3" + small_well;

// Every score and every block, to the bit.
inline Rows all_scores(const Workspace& work, const std::string& file) {
  Rows rows = work.query(
      "SELECT * FROM results ORDER BY label, dataset, head, seed, data_seed, metric, slice, step",
      file);
  const Rows blocks = work.query(
      "SELECT hex(blocks), terms FROM cell JOIN metric ON metric.cell = cell.id ORDER BY label, "
      "dataset, head, seed, data_seed, name",
      file);
  rows.insert(rows.end(), blocks.begin(), blocks.end());
  return rows;
}

inline void expect(const Outcome& outcome, int status, const std::string& words = "") {
  CAPTURE(outcome.out, outcome.err);
  CHECK(outcome.status == status);
  CHECK((outcome.out + outcome.err).find(words) != std::string::npos);
}

inline std::string counting_csv(size_t rows) {
  std::string text = "y\n";
  for (size_t row = 0; row < rows; ++row) text += fmt::format("{}\n", row);
  return text;
}

}  // namespace headbench::testing
