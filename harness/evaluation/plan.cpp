#include "harness/evaluation/plan.hpp"

#include <fmt/chrono.h>

#include "harness/common/errors.hpp"
#include "harness/common/hash.hpp"
#include "harness/evaluation/environment.hpp"
#include "harness/host/covariates.hpp"

namespace headbench::evaluation {
namespace {

store::Properties recipe_of(const host::Configured& head) {
  store::Properties recipe{{"plugin", head.file.info.name},
                           {"plugin_hash", hex(hash_file(head.file.info.path))}};
  for (const host::Setting& setting : head.settings) {
    recipe["option " + setting.name] =
        setting.is_file ? hex(hash_file(setting.text)) : setting.text;
  }
  return recipe;
}

std::string fingerprint_of(const store::Properties& task) {
  uint64_t hash = 0;
  for (const auto& [key, value] : task) hash = hash_of(value, hash_of(key, hash));
  return hex(hash);
}

}  // namespace

std::string default_label() {
  using namespace std::chrono;
  const auto now = system_clock::now();
  return fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(system_clock::to_time_t(now)),
                     duration_cast<milliseconds>(now.time_since_epoch()).count() % 1000);
}

void check_head_name(const std::string& name) {
  if (name != store::truth_head) return;
  throw InputError("the name 'truth' is kept for the simulator's own draws; choose another");
}

PlannedCell blank_cell(const DatasetPlan& plan, const RunOptions& options) {
  store::Cell cell{.label = options.label,
                   .dataset = plan.name,
                   .seed = static_cast<int64_t>(options.seed),
                   .environment = environment()};
  if (!options.commit.empty()) cell.environment["commit"] = options.commit;
  if (plan.benchmark) cell.task = plan.benchmark->description();
  cell.fingerprint = fingerprint_of(cell.task);
  return {cell, nullptr};
}

void plan_cells(DatasetPlan& plan, const std::vector<host::Configured>& heads,
                const RunOptions& options) {
  const store::Cell common = blank_cell(plan, options).cell;
  const auto add = [&](const host::Configured* head) {
    store::Cell cell = common;
    cell.head = head ? head->name : store::truth_head;
    if (head) std::tie(cell.recipe, cell.sweep) = std::pair(recipe_of(*head), head->sweep);
    for (size_t i = 0; i < options.seeds; ++i) {
      cell.seed = static_cast<int64_t>(options.seed + i);
      plan.cells.push_back({cell, head});
    }
  };
  if (plan.benchmark && plan.benchmark->has_truth()) add(nullptr);
  for (const host::Configured& head : heads) {
    // A misspelt covariate stops the run here, before any work is done.
    if (plan.benchmark)
      host::CovariateChoice(head.settings, plan.benchmark->task().dataset().covariates);
    add(&head);
  }
}

std::vector<store::CellKey> keys_of(const std::vector<DatasetPlan>& plans) {
  std::vector<store::CellKey> keys;
  for (const DatasetPlan& plan : plans) {
    for (const PlannedCell& planned : plan.cells) {
      keys.push_back({plan.name, planned.cell.head, planned.cell.seed});
    }
  }
  return keys;
}

// The number of updates is all that is known of a fit beforehand; a head without one may be any
// length.
void put_longest_first(std::vector<PlannedCell>& cells) {
  std::ranges::stable_sort(cells, std::greater(), [](const PlannedCell& planned) {
    if (!planned.head) return 0.0;
    const auto steps = std::ranges::find(planned.head->settings, "steps", &host::Setting::name);
    return steps != planned.head->settings.end() && steps->number > 0 ? steps->number : HUGE_VAL;
  });
}

void keep_shard(std::vector<DatasetPlan>& plans, const Shard& shard) {
  size_t heads_cells = 0;
  for (DatasetPlan& plan : plans) {
    // The truth takes no turn of its own, since a shard whose dataset fails plans no cell for it.
    size_t truths_cells = heads_cells;
    for (PlannedCell& planned : std::exchange(plan.cells, {})) {
      if (shard.holds(planned.head ? heads_cells++ : truths_cells++)) {
        plan.cells.push_back(std::move(planned));
      }
    }
  }
}

void skip_finished(DatasetPlan& plan, const std::vector<store::Cell>& stored) {
  for (const store::Cell& old : stored) {
    if (old.dataset != plan.name || !old.is_ok()) continue;
    const auto refuse_changes = [&](const std::string& what, const store::Properties& now,
                                    const store::Properties& before) {
      if (now == before || plan.failure) return;
      throw InputError("the label '{}' holds {} with {}; choose another --label, or add --replace",
                       old.label, what, store::differences(before, now));
    };
    if (plan.benchmark) refuse_changes(old.dataset, plan.benchmark->description(), old.task);
    std::erase_if(plan.cells, [&](const PlannedCell& planned) {
      if (planned.cell.head != old.head) return false;
      refuse_changes(old.head, planned.cell.recipe, old.recipe);
      return planned.cell.seed == old.seed;
    });
  }
}

}  // namespace headbench::evaluation
