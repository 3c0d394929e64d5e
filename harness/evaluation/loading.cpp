#include "harness/evaluation/loading.hpp"

#include "harness/common/errors.hpp"

namespace headbench::evaluation {

host::Dataset load_dataset(host::Worker& worker, const host::Configured& dataset,
                           const Sizes& sizes, Purpose purpose) {
  if (dataset.file.failure) throw host::PluginFailure(*dataset.file.failure);
  try {
    worker.call(host::Create{dataset.file.info.path, dataset.settings});
    return worker.call(host::Load{sizes.window, sizes.contexts, sizes.data_seed, max_dataset_values,
                                  purpose == Purpose::forecast});
  } catch (const host::PluginFailure& failure) {
    if (failure.status() != host::status::error) throw;
    throw InputError("{}: {}", dataset.file.info.name, failure.what());
  }
}

}  // namespace headbench::evaluation
