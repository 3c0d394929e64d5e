// A cell's draws as a .npy file: contexts x draws x horizon, in the data's units.
#pragma once

#include "harness/common/npy.hpp"
#include "harness/model/examples.hpp"
#include "harness/task/task.hpp"

namespace headbench::run {

Shape shape_of_draws(const Task& task);

// DATASET__HEAD__SEED.npy in the folder.
std::filesystem::path draws_path(const std::filesystem::path& folder, const CellKey& key);

void append_draws(NpyWriter& file, const Task& task, const Chunk& chunk, const Draws& draws);

// Whether the file holds the draws of the cell that kept these examples. `sizes` are its TaskId's.
bool holds_draws(const std::filesystem::path& path, const Sizes& sizes, const Examples& examples);

// Draws made elsewhere, read as a head's; or the quantiles at ascending `levels` in their place.
class DrawsFile {
 public:
  // Throws InputError for the wrong shape, and for a draw that is not finite.
  DrawsFile(const std::filesystem::path& path, const Task& task, std::vector<double> levels = {});

  const std::vector<double>& levels() const { return levels_; }
  // How often a quantile lies below the one before.
  size_t crossings() const { return crossings_; }
  const std::filesystem::path& path() const { return path_; }
  Draws read(const Chunk& chunk) const;

 private:
  std::filesystem::path path_;
  NpyReader array_;
  const Task& task_;
  std::vector<double> levels_;
  size_t crossings_ = 0;
};

}  // namespace headbench::run
