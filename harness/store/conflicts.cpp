#include "harness/store/conflicts.hpp"

#include <fmt/format.h>

#include "harness/store/fields.hpp"

namespace headbench::store {
namespace {

bool differ_in_task(const CellInputs& one, const CellInputs& other) {
  return one.key.dataset == other.key.dataset && one.task && other.task && one.task != other.task;
}

}  // namespace

std::string Clash::describe() const {
  const auto& [label, dataset, head, seed] = stored.key;
  if (differ_in_task(stored, incoming)) {
    return fmt::format("the label '{}' holds {} with {}", label, dataset,
                       differences(stored.task, incoming.task));
  }
  return fmt::format("the label '{}' holds {} on {} with {}", label, head, dataset,
                     differences(stored.recipe, incoming.recipe));
}

std::vector<Clash> clashes(std::span<const CellInputs> stored,
                           std::span<const CellInputs> incoming) {
  // Each stored cell meets its nearest namesake: at its seed, else on its dataset, else anywhere.
  const auto likenesses = [](const CellKey& key) {
    return std::array{key, CellKey{"", key.dataset, key.head, -1}, CellKey{"", "", key.head, -1}};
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
  std::map<std::string, const CellInputs*> new_tasks;
  for (const CellInputs& cell : incoming) new_tasks[cell.key.dataset] = &cell;
  for (const CellInputs& old : stored) {
    const CellInputs*& cell = new_tasks[old.key.dataset];
    if (cell && cell->task == old.task) cell = nullptr;
  }
  for (const CellInputs& old : stored) {
    const CellInputs* cell = new_tasks[old.key.dataset];
    if (cell && differ_in_task(old, *cell)) return Clash{old, *cell};
  }
  return {};
}

}  // namespace headbench::store
