#include "harness/exchange/export.hpp"

#include <tbb/info.h>

#include "harness/common/errors.hpp"
#include "harness/evaluation/cell_runner.hpp"
#include "harness/exchange/manifest.hpp"

namespace headbench::exchange {
namespace {
namespace fs = std::filesystem;

// Some rows of some columns of each window.
struct Array {
  std::string name;
  std::span<const uint64_t> starts;
  size_t first_row, rows;
  size_t first_column = 0, columns = 1;

  double bytes() const {
    return static_cast<double>(starts.size() * rows * columns * sizeof(double));
  }
};

std::vector<Array> arrays_of(const evaluation::Task& task, const host::Fit& training,
                             bool with_answers) {
  const host::WindowSize size = task.sizes().window;
  const host::Table<double>& table = task.dataset().table;
  std::vector<Array> arrays;
  const auto add = [&](const std::string& split, std::span<const uint64_t> starts,
                       bool with_future) {
    arrays.push_back({split + "_context", starts, 0, size.context});
    if (with_future)
      arrays.push_back({split + "_future", starts, size.length() - size.horizon, size.horizon});
    arrays.push_back({split + "_past", starts, 0, size.context, 1, table.past_count});
    arrays.push_back(
        {split + "_known", starts, 0, size.length(), 1 + table.past_count, table.known_count()});
  };
  add("train", training.train, true);
  add("validation", training.validation, true);
  add("test", task.test().starts, with_answers);
  std::erase_if(arrays, [](const Array& array) { return array.columns == 0; });
  return arrays;
}

void write(const Array& array, const host::Table<double>& table, const fs::path& folder) {
  Shape shape{array.starts.size(), array.rows};
  if (array.first_column > 0) shape.push_back(array.columns);
  NpyWriter file(folder / (array.name + ".npy"), shape);
  std::vector<double> window(array.rows * array.columns);
  for (const uint64_t start : array.starts) {
    for (size_t column = 0; column < array.columns; ++column) {
      const double* values = &table.columns[array.first_column + column][start + array.first_row];
      for (size_t row = 0; row < array.rows; ++row)
        window[row * array.columns + column] = values[row];
    }
    file.append(window);
  }
  file.finish();
}

}  // namespace

Shape export_task(const evaluation::RunOptions& options, const host::Catalog& catalog,
                  const fs::path& folder, bool with_answers) {
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw InputError("'{}' exists and is not an empty folder; choose another --out",
                     folder.string());
  }
  evaluation::check_limits(options.sizes);
  const host::Configured dataset = catalog.configure(options.datasets, host::Kind::dataset).at(0);
  evaluation::Progress progress;
  const evaluation::Job job{
      dataset.name, progress, {static_cast<size_t>(tbb::info::default_concurrency())}};
  const evaluation::Benchmark benchmark(dataset, options.sizes, job.in_stage("load"));
  const evaluation::Task& task = benchmark.task();
  const host::Fit training = task.training(0);
  const std::vector<Array> arrays = arrays_of(task, training, with_answers);

  fs::create_directories(folder);
  double bytes = 0;
  for (const Array& array : arrays) bytes += array.bytes();
  if (bytes > static_cast<double>(fs::space(folder).available)) {
    throw InputError("the windows take {:.1f} GB, more than '{}' has free; choose another --out",
                     bytes / 1e9, folder.string());
  }
  for (const Array& array : arrays) write(array, task.dataset().table, folder);
  write_manifest(folder, options.datasets.at(0), dataset, benchmark);
  return {task.test().count(), task.sizes().samples, task.sizes().window.horizon};
}

}  // namespace headbench::exchange
