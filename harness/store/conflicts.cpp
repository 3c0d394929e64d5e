#include "harness/store/conflicts.hpp"

#include <fmt/format.h>

#include "harness/store/fields.hpp"

namespace headbench::store {
namespace {

bool differ_in_task(const CellInputs& one, const CellInputs& other) {
  return one.key.dataset == other.key.dataset && one.task && other.task && one.task != other.task;
}

}  // namespace

bool clash(const CellInputs& one, const CellInputs& other) {
  if (one.key.head != other.key.head) return false;
  const bool same_recipe =
      one.key == other.key ? one.recipe == other.recipe : one.recipe.is_same_head(other.recipe);
  return !same_recipe || differ_in_task(one, other);
}

std::string find_conflict(std::span<const CellInputs> stored,
                          std::span<const CellInputs> incoming) {
  // The incoming cells agree among themselves, so one of them can speak for each name.
  std::map<CellKey, const CellInputs*> by_key;
  std::map<std::string, const CellInputs*> by_dataset, by_head;
  for (const CellInputs& cell : incoming) {
    by_key[cell.key] = by_dataset[cell.key.dataset] = by_head[cell.key.head] = &cell;
  }
  for (const CellInputs& old : stored) {
    const auto& [label, dataset, head, seed] = old.key;
    if (const CellInputs* rival = by_dataset[dataset]; rival && differ_in_task(old, *rival)) {
      return fmt::format("the label '{}' holds {} with {}", label, dataset,
                         differences(old.task, rival->task));
    }
    const CellInputs* rival = by_key.contains(old.key) ? by_key[old.key] : by_head[head];
    if (rival && clash(old, *rival)) {
      return fmt::format("the label '{}' holds {} on {} with {}", label, head, dataset,
                         differences(old.recipe, rival->recipe));
    }
  }
  return {};
}

}  // namespace headbench::store
