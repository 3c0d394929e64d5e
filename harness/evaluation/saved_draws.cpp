#include "harness/evaluation/saved_draws.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/common/hash.hpp"

namespace headbench::evaluation {
namespace {

// A name that had to be changed gets a hash, so that no two share a file.
std::string file_name_of(const std::string& name) {
  std::string safe = name.substr(0, 80);
  std::ranges::replace_if(
      safe, [](unsigned char letter) { return !std::isalnum(letter) && letter != '-'; }, '_');
  const bool is_plain = safe == name && name.find("__") == name.npos;
  return is_plain ? safe : safe + '-' + hex(hash_of(name)).substr(0, 8);
}

}  // namespace

SavedDraws::SavedDraws(const std::filesystem::path& folder, const store::Cell& cell,
                       const Task& task)
    : task_(task),
      file_(folder / fmt::format("{}__{}__{}.npy", file_name_of(cell.dataset),
                                 file_name_of(cell.head), cell.seed),
            {task.test().count(), task.sizes().samples, task.sizes().window.horizon}) {}

void SavedDraws::append(const Chunk& chunk, const host::Draws& draws) {
  std::vector<double> values(draws.size() / chunk.count);
  for (size_t i = 0; i < chunk.count; ++i) {
    const host::Scale scale = task_.scaling(chunk.set, chunk.first + i).columns[0];
    std::ranges::transform(std::span(draws).subspan(i * values.size(), values.size()),
                           values.begin(), [&](float draw) { return scale.undo(draw); });
    file_.append(values);
  }
}

}  // namespace headbench::evaluation
