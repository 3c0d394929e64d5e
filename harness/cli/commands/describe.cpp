#include <nlohmann/json.hpp>

#include "harness/cli/arguments.hpp"
#include "harness/cli/commands/commands.hpp"
#include "harness/common/errors.hpp"
#include "harness/run/stored_files.hpp"
#include "harness/worker/parent/loaded_task.hpp"
#include "reports/formats/formats.hpp"

namespace headbench::cli {
namespace {

using Json = nlohmann::ordered_json;

Json describe_split(const Dataset& dataset, WindowSize size, Split split, const char* name) {
  size_t rows = 0, windows = 0;
  const size_t left_out = for_each_window(dataset, size, split, [&](size_t, size_t) { ++windows; });
  // Dates sort as text, and so do counts once the shorter come first.
  std::set<std::pair<size_t, std::string>> times;
  for (const SeriesRows& series : dataset.series) {
    const auto [begin, end] = rows_of(series, split);
    rows += end - begin;
    if (begin == end || !dataset.times.contains(begin)) continue;
    for (const size_t row : {begin, end - 1})
      times.emplace(dataset.times.at(row).size(), dataset.times.at(row));
  }
  if (times.empty()) times.emplace();
  return {{"split", name},
          {"first", times.begin()->second},
          {"last", times.rbegin()->second},
          {"rows", rows},
          {"windows", windows},
          {"left_out", left_out}};
}

Json describe_dataset(const std::string& name, Dataset dataset, const Sizes& asked) {
  const auto is_missing = [](double value) { return !std::isfinite(value); };
  const std::vector<double>& target = dataset.table.target;
  const size_t missing = std::ranges::count_if(target, is_missing);
  double sum = 0;
  size_t gaps = 0;  // runs of missing values
  for (const SeriesRows& series : dataset.series) {
    for (size_t row = series.begin; row < series.end; ++row) {
      sum += is_missing(target[row]) ? 0 : target[row];
      gaps += is_missing(target[row]) && (row == series.begin || !is_missing(target[row - 1]));
    }
  }
  const auto& [frequency, season, week, gap, stride, windows, is_anchored] = dataset.calendar;
  Json covariates = Json::array(), splits;
  for (size_t i = 0; i < dataset.covariates.size(); ++i) {
    covariates.push_back(
        {{"covariate", dataset.covariates[i]},
         {"known", i < dataset.table.past_count ? "past" : "ahead"},
         {"missing", std::ranges::count_if(dataset.table.covariates[i], is_missing)}});
  }
  const size_t values = target.size() - missing;
  const Sizes sizes = prepare(dataset, asked);
  const WindowSize size = sizes.window;
  for (const auto& [split, word] : named_splits)
    splits.push_back(describe_split(dataset, size, split, word));
  return {{"dataset", name},
          {"series", dataset.series.size()},
          {"values", values},
          {"missing", missing},
          {"gaps", gaps},
          {"mean", sum / static_cast<double>(values)},
          {"frequency", frequency.empty() ? Json() : Json(frequency)},
          {"season", season},
          {"context", size.context},
          {"gap", gap},
          {"horizon", size.horizon},
          {"stride", windows > 0 ? size.horizon : stride},
          {"contexts", std::min<size_t>(sizes.contexts, splits.back()["windows"])},
          {"covariates", covariates},
          {"splits", splits}};
}

std::string text_of(const Json& value) {
  if (value.is_number_float()) return fmt::format("{:.11g}", value.get<double>());
  return value.is_null() ? "unknown" : value.is_string() ? value.get<std::string>() : value.dump();
}

reports::Table table_of(const Json& records) {
  using Kind = reports::Column::Kind;
  reports::Table table;
  for (const auto& [key, value] : records[0].items()) {
    table.columns.push_back({key, value.is_number() ? Kind::number : Kind::text});
  }
  for (const Json& record : records) {
    auto& row = table.rows.emplace_back();
    for (const Json& value : record) row.push_back({text_of(value)});
  }
  return table;
}

void print_for_people(const Json& json) {
  for (const auto& [key, value] : json.items()) {
    if (!value.is_array()) {
      fmt::print("{:<11}{}\n", key, printable(text_of(value)));
    } else if (!value.empty()) {
      fmt::print("{}", reports::to_terminal(std::array{table_of(value)}));
    }
  }
  const size_t windows = json["splits"].back()["windows"];
  if (json["contexts"] != windows) {
    fmt::print("\nA run scores {} of the {} test windows, spread evenly.\n",
               text_of(json["contexts"]), windows);
  }
  for (const Json& split : json["splits"]) {
    if (split["windows"] != 0) continue;
    fmt::print("\nThe {} part has no window; lower --context or --horizon, or give more data.\n",
               text_of(split["split"]));
  }
}

}  // namespace

ExitStatus describe_command(const Words& words) {
  const Arguments arguments(
      {.usage = "describe --dataset SPEC [options]",
       .purpose = "Shows how a dataset is read, split and cut into windows.",
       .flags = with_run_flags(
           {{"dataset", "SPEC", "the dataset"}, {"format", "NAME", "table (default) or json"}},
           {"plugin-dir", "context", "horizon", "contexts", "data-seed"})},
      words);
  const suite::RunOptions options = apply_flags(arguments);
  const bool is_json =
      parse_choice("--format", arguments.get("format").value_or("table"), {"table", "json"}) == 1;
  if (options.datasets.empty()) throw InputError("name the data, as in --dataset csv:path=FILE");

  std::vector<Plugin> datasets = discover(options).configure(options.datasets, PluginKind::dataset);
  run::StoredFiles().name_datasets(datasets);
  const Plugin& dataset = datasets.at(0);
  const Sizes sizes = sizes_for(dataset, options.sizes);
  worker::Worker worker({.log = print_log_line});
  const Json json =
      describe_dataset(dataset.name, worker::load_dataset(worker, dataset, sizes), sizes);
  if (is_json) {
    fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
  } else {
    print_for_people(json);
  }
  return fine;
}

}  // namespace headbench::cli
