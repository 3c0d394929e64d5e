#include "harness/common/errors.hpp"
#include "harness/exchange/exchange.hpp"
#include "harness/run/plan.hpp"

namespace headbench::exchange {
namespace {
namespace fs = std::filesystem;

// What stands for a missing value.
enum class Gaps { nan, filled, mask };

// Some rows of some columns of each window.
struct Array {
  std::string name;
  std::span<const uint64_t> starts;
  size_t first_row, rows;
  std::span<const std::vector<double>> columns;
  Gaps gaps = Gaps::nan;
  bool has_column_axis = false;

  size_t window_size() const { return rows * columns.size(); }
};

std::vector<Array> arrays_of(const Task& task, std::span<const std::vector<double>> clock,
                             ExportParts parts) {
  const WindowSize size = task.sizes().window;
  const Table<double>& table = task.dataset().table;
  const std::span target(&table.target, 1);
  const std::span covariates(table.covariates);
  std::vector<Array> arrays;
  const auto add_values = [&](Array array) {
    arrays.push_back(array);
    const auto has_gap = [&](uint64_t start) {
      return count_missing(table.target, start + array.first_row, array.rows) > 0;
    };
    if (array.gaps == Gaps::nan || std::ranges::none_of(array.starts, has_gap)) return;
    array.name += "_observed";
    array.gaps = Gaps::mask;
    arrays.push_back(array);
  };
  const auto add = [&](const std::string& split, std::span<const uint64_t> starts,
                       std::optional<Gaps> future) {
    add_values({split + "_context", starts, 0, size.context, target, Gaps::filled});
    if (future) add_values({split + "_future", starts, size.lead(), size.horizon, target, *future});
    arrays.push_back({split + "_past", starts, 0, size.context, covariates.first(table.past_count),
                      Gaps::nan, true});
    arrays.push_back({split + "_known", starts, 0, size.length(),
                      covariates.subspan(table.past_count), Gaps::nan, true});
    arrays.push_back({split + "_clock", starts, 0, size.length(), clock});
  };
  if (parts.training) {
    add("train", task.training(Missing::filled)->train, Gaps::filled);
    add("validation", task.training(Missing::filled)->validation, Gaps::filled);
  }
  add("test", task.test().starts, parts.answers ? std::optional(Gaps::nan) : std::nullopt);
  std::erase_if(arrays, [](const Array& array) { return array.columns.empty(); });
  return arrays;
}

void write_array(const Array& array, size_t season, const fs::path& path) {
  Shape shape{array.starts.size(), array.rows};
  if (array.has_column_axis) shape.push_back(array.columns.size());
  NpyWriter file(path, shape, {});
  std::vector<double> window(array.window_size());
  for (const uint64_t start : array.starts) {
    for (size_t column = 0; column < array.columns.size(); ++column) {
      const double* values = &array.columns[column][start + array.first_row];
      for (size_t row = 0; row < array.rows; ++row)
        window[row * array.columns.size() + column] =
            array.gaps == Gaps::mask ? static_cast<double>(std::isfinite(values[row]))
                                     : values[row];
    }
    if (array.gaps == Gaps::filled) fill_missing(std::span(window), season, 0.0);
    file.append(window);
  }
  file.commit();
}

// Each test window's series, and the row of that at which its horizon starts.
void write_places(const Task& task, const fs::path& path) {
  const ContextSet& test = task.test();
  NpyWriter file(path, {test.count(), 2}, {});
  for (size_t i = 0; i < test.count(); ++i) {
    const size_t row =
        test.starts[i] + task.sizes().window.lead() - task.dataset().series[test.series[i]].begin;
    file.append(std::array{static_cast<double>(test.series[i]), static_cast<double>(row)});
  }
  file.commit();
}

}  // namespace

Shape export_task(const suite::RunOptions& options, const catalog::Catalog& catalog,
                  const fs::path& folder, ExportParts parts) {
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw InputError("'{}' exists and is not an empty folder; choose another --out",
                     folder.string());
  }
  const Plugin dataset = catalog.configure(options.datasets, PluginKind::dataset).at(0);
  run::Progress progress;
  const run::DatasetPlan plan = run::plan_dataset(dataset, options, progress);
  if (plan.failure) throw PluginFailure(*plan.failure);
  const std::vector<uint32_t>& ticks = plan.task->dataset().table.clock;
  std::vector<std::vector<double>> clock;
  if (!ticks.empty()) clock.emplace_back(ticks.begin(), ticks.end());
  const std::vector<Array> arrays = arrays_of(*plan.task, clock, parts);

  make_folder(folder);
  size_t bytes = 0;
  for (const Array& array : arrays)
    bytes += array.starts.size() * array.window_size() * sizeof(double);
  if (bytes > fs::space(folder).available) {
    throw InputError("the windows take {:.1f} GB, more than '{}' has free; choose another --out",
                     static_cast<double>(bytes) / 1e9, folder.string());
  }
  const auto path_of = [&](const Array& array) { return folder / (array.name + ".npy"); };
  const fs::path places = folder / "test_places.npy";
  try {
    for (const Array& array : arrays)
      write_array(array, plan.task->dataset().calendar.season, path_of(array));
    write_places(*plan.task, places);
    write_manifest(folder, options.datasets.at(0), dataset, *plan.task);
  } catch (const InputError&) {
    for (const Array& array : arrays) fs::remove(path_of(array));  // half an export is of no use
    fs::remove(places);
    throw;
  }
  return run::shape_of_draws(*plan.task);
}

}  // namespace headbench::exchange
