#include "harness/run/draws_file.hpp"

#include <fmt/ranges.h>

#include "harness/common/errors.hpp"
#include "harness/common/files.hpp"

namespace headbench::run {

Shape shape_of_draws(const Task& task) {
  return {task.test().count(), task.sizes().samples, task.sizes().window.horizon};
}

std::filesystem::path draws_path(const std::filesystem::path& folder, const CellKey& key) {
  return folder / fmt::format("{}__{}__{}.npy", safe_file_name(key.dataset),
                              safe_file_name(key.head), key.seed);
}

void append_draws(NpyWriter& file, const Task& task, const Chunk& chunk, const Draws& draws) {
  std::vector<double> values(draws.of(0).size());
  for (size_t i = 0; i < chunk.count; ++i) {
    const Scale scale = task.scaling(chunk.set, chunk.first + i).target;
    std::ranges::transform(draws.of(i), values.begin(),
                           [&](float draw) { return scale.restore(draw); });
    file.append(values);
  }
}

bool holds_draws(const std::filesystem::path& path, const Sizes& sizes,
                 const Examples& examples) try {
  const NpyReader array(path);
  const size_t horizon = sizes.window.horizon;
  if (array.shape() != Shape{sizes.contexts, sizes.samples, horizon}) return false;
  for (const Example& kept : examples.contexts) {
    for (size_t i = 0; i < kept.paths.size(); ++i) {
      if (array.at(kept.context, i / horizon, i % horizon) != kept.scale.restore(kept.paths[i]))
        return false;
    }
  }
  return true;
} catch (const InputError&) {
  return false;
}

DrawsFile::DrawsFile(const std::filesystem::path& path, const Task& task,
                     std::vector<double> levels)
    : path_(path), array_(path), task_(task), levels_(std::move(levels)) {
  Shape expected = shape_of_draws(task);
  if (!levels_.empty()) expected[1] = levels_.size();
  if (array_.shape() != expected) {
    throw InputError(
        "{} has the shape ({}), and the task needs contexts x {} x horizon, ({}); reshape it, "
        "export with other sizes, or name its levels with --quantiles",
        path_.string(), fmt::join(array_.shape(), ", "), levels_.empty() ? "draws" : "levels",
        fmt::join(expected, ", "));
  }
  for (const Chunk& chunk : chunks_of(task.test(), expected[1] * expected[2])) {
    const Draws draws = read(chunk);
    for (size_t i = 0; i < chunk.count && !levels_.empty(); ++i) {
      const std::span<const float> own = draws.of(i);
      for (size_t at = draws.horizon; at < own.size(); ++at)
        crossings_ += own[at] < own[at - draws.horizon] ? 1 : 0;
    }
  }
}

Draws DrawsFile::read(const Chunk& chunk) const {
  Draws draws{array_.shape()[1], task_.sizes().window.horizon};
  draws.values.reserve(chunk.count * draws.per_context * draws.horizon);
  for (size_t context = chunk.first; context < chunk.first + chunk.count; ++context) {
    const Scale scale = task_.scaling(chunk.set, context).target;
    for (size_t draw = 0; draw < draws.per_context; ++draw) {
      for (size_t step = 0; step < draws.horizon; ++step) {
        const double value = array_.at(context, draw, step);
        if (std::isfinite(draws.values.emplace_back(scale.apply(value)))) continue;
        throw InputError("{} holds {} at [{}, {}, {}]; every draw must be finite", path_.string(),
                         value, context, draw, step);
      }
    }
  }
  return draws;
}

}  // namespace headbench::run
