#include <nlohmann/json.hpp>

#include "harness/cli/commands/commands.hpp"
#include "harness/cli/run_flags.hpp"
#include "harness/common/errors.hpp"
#include "harness/task/demands.hpp"
#include "harness/task/overview.hpp"
#include "harness/worker/parent/loaded_task.hpp"
#include "reports/formats/formats.hpp"

namespace headbench::cli {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const std::string& name, const Dataset& dataset, const Sizes& sizes) {
  const Overview overview = overview_of(dataset, sizes.window);
  Json json{
      {"dataset", name},
      {"series", dataset.series.size()},
      {"values", overview.values},
      {"missing", overview.missing},
      {"gaps", overview.gaps},
      {"mean", overview.mean},
      {"frequency", dataset.calendar.frequency.empty() ? Json() : Json(dataset.calendar.frequency)},
      {"season", dataset.calendar.season},
      {"context", sizes.window.context},
      {"gap", dataset.calendar.gap},
      {"horizon", sizes.window.horizon},
      {"stride", dataset.calendar.stride},
      {"contexts", std::min(sizes.contexts, overview.splits.back().windows)},
      {"covariates", Json::array()}};
  for (size_t i = 0; i < dataset.covariates.size(); ++i) {
    json["covariates"].push_back({{"covariate", dataset.covariates[i]},
                                  {"known", i < dataset.table.past_count ? "past" : "ahead"},
                                  {"missing", overview.missing_covariates[i]}});
  }
  for (const SplitOverview& split : overview.splits) {
    json["splits"].push_back({{"split", split.name},
                              {"first", split.first},
                              {"last", split.last},
                              {"rows", split.rows},
                              {"windows", split.windows},
                              {"left_out", split.left_out}});
  }
  return json;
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
    fmt::print("\nA run scores {} of the {} test windows, evenly spaced.\n",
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

  const Plugin dataset = discover(options).configure(options.datasets, PluginKind::dataset).at(0);
  const Sizes sizes = sizes_for(dataset.file, options.sizes);
  worker::Worker worker({.log = print_log_line});
  const Json json = to_json(dataset.name, worker::load_dataset(worker, dataset, sizes), sizes);
  if (is_json) {
    fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
  } else {
    print_for_people(json);
  }
  return fine;
}

}  // namespace headbench::cli
