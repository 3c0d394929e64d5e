#pragma once

#include "harness/common/npy.hpp"
#include "harness/evaluation/task.hpp"
#include "harness/store/cell.hpp"

namespace headbench::evaluation {

// A cell's draws as `score` takes them: contexts x draws x horizon, in the data's units.
class SavedDraws {
 public:
  // The file is DATASET__HEAD__SEED.npy in `folder`.
  SavedDraws(const std::filesystem::path& folder, const store::Cell& cell, const Task& task);

  void append(const Chunk& chunk, const host::Draws& draws);
  void finish() { file_.finish(); }

 private:
  const Task& task_;
  NpyWriter file_;
};

}  // namespace headbench::evaluation
