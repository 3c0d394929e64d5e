#include "harness/store/conflicts.hpp"

#include <fmt/format.h>

#include "harness/store/fields.hpp"

namespace headbench::store {
namespace {

bool differ_in_task(const CellInputs& one, const CellInputs& other) {
  return one.key.dataset == other.key.dataset && one.task && other.task &&
         !one.task->pools_with(*other.task);
}

}  // namespace

std::string Clash::describe() const {
  const auto& [label, dataset, head, seed, data_seed] = stored.key;
  if (differ_in_task(stored, incoming)) {
    return fmt::format("the label '{}' holds {} with {}", label, dataset,
                       differences(stored.task, incoming.task));
  }
  return fmt::format("the label '{}' holds {} on {} with {}", label, head, dataset,
                     differences(stored.recipe, incoming.recipe));
}

std::vector<Clash> clashes(std::span<const CellInputs> stored,
                           std::span<const CellInputs> incoming) {
  // Each stored cell meets its nearest namesake: at its key, else on its data, else anywhere.
  const auto likenesses = [](const CellKey& key) {
    return std::array{key, CellKey{"", key.dataset, key.head, -1, key.data_seed},
                      CellKey{"", key.dataset, key.head, -2}, CellKey{"", "", key.head, -2}};
  };
  std::map<CellKey, const CellInputs*> namesakes;
  for (const CellInputs& cell : incoming) {
    for (const CellKey& key : likenesses(cell.key)) namesakes[key] = &cell;
  }
  std::vector<Clash> found;
  for (const CellInputs& old : stored) {
    const std::array keys = likenesses(old.key);
    const auto* nearest =
        std::ranges::find_if(keys, [&](const CellKey& key) { return namesakes.contains(key); });
    if (nearest == keys.end()) continue;
    const CellInputs& cell = *namesakes[*nearest];
    const bool same_recipe =
        old.key == cell.key ? old.recipe == cell.recipe : old.recipe.is_same_head(cell.recipe);
    if (!same_recipe || differ_in_task(old, cell)) found.push_back({old, cell});
  }
  return found;
}

std::optional<Clash> task_conflict(std::span<const CellInputs> stored,
                                   std::span<const CellInputs> incoming) {
  std::map<std::pair<std::string, uint64_t>, const CellInputs*> tasks;
  for (const CellInputs& cell : incoming) tasks[{cell.key.dataset, cell.key.data_seed}] = &cell;
  for (const auto& [data, cell] : tasks) {
    bool is_known = false, has_kin = false;
    for (const CellInputs& old : stored) {
      if (old.key.dataset != data.first || !old.task) continue;
      is_known |= old.task == cell->task;
      has_kin |= !differ_in_task(old, *cell);
    }
    if (is_known) continue;
    // Beside its kin, a further data seed is not held to what --replace has left behind.
    for (const CellInputs& old : stored) {
      if (differ_in_task(old, *cell) && (!has_kin || old.key.data_seed == data.second))
        return Clash{old, *cell};
    }
  }
  return {};
}

}  // namespace headbench::store
