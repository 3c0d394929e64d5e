#include "harness/run/model_cache.hpp"

#include "harness/common/errors.hpp"
#include "harness/common/hash.hpp"
#include "harness/run/environment.hpp"
#include "harness/saved/model_file.hpp"
#include "harness/store/fields.hpp"

namespace headbench::run {
namespace {

using worker::SavedHead;
using worker::TrainedHead;

// Among one dataset's cells, those with the same text train alike.
std::string training_of(const Plugin& head, const CellInputs& cell) {
  store::Fields fields = store::fields_of(saved::without_sampling(cell.recipe, head.file));
  fields["seed"] = std::to_string(cell.key.seed);
  return store::hash_of_fields(fields);
}

// Null unless the cell has a head that can be saved.
const Plugin* savable_head(const PlannedCell& cell) {
  const auto* head = std::get_if<const Plugin*>(&cell.source);
  return head && (*head)->file.can_save ? *head : nullptr;
}

// The same across runs and datasets.
std::string key_of(const std::string& training, const Task& task, const worker::Fit& fit,
                   Missing missing) {
  return hex(hash_of(fmt::format("{} {} {} {} {}", training, task.hash_of_training(missing),
                                 fit.seed, fit.spares_validation, instruction_set())));
}

std::shared_ptr<const SavedHead> read_kept(const std::filesystem::path& path,
                                           const std::string& key,
                                           const worker::WorkerOptions& options) try {
  if (!std::filesystem::exists(path)) return nullptr;
  saved::Model model = saved::read_model(path);
  if (model.key != key)
    throw InputError("'{}' is the model of another head or other data", path.string());
  return std::make_shared<SavedHead>(std::move(model.head));
} catch (const InputError& error) {
  options.log(fmt::format("training afresh: {}", error.what()));
  return nullptr;
}

// A full disk should not cost the cell that has just been trained.
void keep(const std::filesystem::path& path, const saved::Model& model,
          const worker::WorkerOptions& options) try {
  saved::write_model(path, model, {});
} catch (const InputError& error) {
  options.log(fmt::format("its model is not kept: {}", error.what()));
}

}  // namespace

ModelCache::ModelCache(const DatasetPlan& plan, Scheduler& scheduler, std::filesystem::path folder)
    : plan_(plan), scheduler_(scheduler), folder_(std::move(folder)) {
  for (const PlannedCell& cell : plan.cells) {
    const Plugin* head = savable_head(cell);
    if (!head) continue;
    ++slots_[{training_of(*head, cell), false}].cells_left;
    if (!cell.sweep.empty()) ++slots_[{training_of(*head, cell), true}].cells_left;
  }
}

std::unique_ptr<TrainedHead> ModelCache::train(const Plugin& head, const CellInputs& cell,
                                               uint64_t seed, const worker::WorkerOptions& options,
                                               bool spares_validation) {
  const Task& task = *plan_.task;
  const worker::Fit fit = worker::fit_request(head, task, seed, spares_validation);
  if (!head.file.can_save) {
    if (!folder_.empty() && !head.file.failure)
      options.log("cannot be saved, so --models does not keep it");
    return std::make_unique<TrainedHead>(head, task, fit, options);
  }
  const std::string training = training_of(head, cell);
  const std::string key =
      folder_.empty() ? "" : key_of(training, task, fit, worker::missing_for(head));
  const std::filesystem::path path = folder_ / fmt::format("{}-{}.model", head.file.name, key);

  Slot& slot = slots_.at({training, spares_validation});
  std::unique_lock lock = scheduler_.lock(slot.mutex);
  if (!slot.saved && !folder_.empty()) slot.saved = read_kept(path, key, options);
  const bool is_last = --slot.cells_left == 0;
  if (const auto kept = is_last ? std::move(slot.saved) : slot.saved) {
    lock.unlock();
    try {
      auto restored = std::make_unique<TrainedHead>(head, task, fit, options, kept.get());
      options.log("restored, not trained");
      return restored;
    } catch (const PluginFailure& failure) {
      options.log(fmt::format("training afresh, since restoring failed: {}", failure.what()));
    }
    lock = scheduler_.lock(slot.mutex);
  }

  auto trained = std::make_unique<TrainedHead>(head, task, fit, options);
  if (is_last && folder_.empty()) return trained;
  std::optional<SavedHead> made = trained->save();
  if (!made) {
    options.log(
        "draws other values once it is restored, so its model is not kept; see headbench validate");
    return trained;
  }
  if (!folder_.empty()) keep(path, {cell.recipe, seed, *made, key}, options);
  if (!is_last) slot.saved = std::make_shared<SavedHead>(std::move(*made));
  return trained;
}

void prepare_for_models(const std::filesystem::path& folder) {
  make_folder(folder);
  require_writable(folder / "head.model");
}

void put_sharers_last(std::vector<PlannedCell>& cells) {
  std::set<std::string> trainings;
  std::vector<PlannedCell> sharers;
  for (PlannedCell& cell : std::exchange(cells, {})) {
    const Plugin* head = savable_head(cell);
    const bool shares = head && !trainings.insert(training_of(*head, cell)).second;
    (shares ? sharers : cells).push_back(std::move(cell));
  }
  std::ranges::move(sharers, std::back_inserter(cells));
}

}  // namespace headbench::run
