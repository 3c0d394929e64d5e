#include "harness/saved/model_file.hpp"

#include <fstream>

#include "harness/common/errors.hpp"
#include "harness/common/hash.hpp"
#include "harness/store/fields.hpp"
#include "harness/store/rows.hpp"

// These names are the format. A member that is renamed must keep its old one here, and a new one
// needs a default.
namespace headbench {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Table<float>, target, covariates, past_count, clock)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WindowSize, context, horizon, gap)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Calendar, frequency, season, week, gap, stride, windows,
                                   is_anchored)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Scale, mean, deviation)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Scaling, target, covariates)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KnownScalings, pooled, by_series)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SeriesScales, starts, means, deviations)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Bounds, lower, upper)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Training, table, size, calendar, train, validation, all, scales,
                                   bounds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Contexts<float>, table, size, scales)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Draws, per_context, horizon, values)
}  // namespace headbench

namespace headbench::saved {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Background, dataset, last_time, dataset_options, covariates,
                                   covariates_seen, training, scalings, beginnings, probe,
                                   probe_draws)

namespace {

using nlohmann::json;

constexpr size_t format_version = 1;
constexpr std::string_view signature = "headbench-model ";

// All that follows the first line, once that has vouched for it.
std::string read_body(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file || !std::filesystem::is_regular_file(path))
    throw InputError("cannot read the model '{}'", path);
  std::string start(signature.size(), '\0');
  start.resize(file.read(start.data(), std::ssize(start)).gcount());
  if (!signature.starts_with(start)) throw InputError("'{}' is not a headbench model", path);
  size_t format = 0, length = 0;
  std::string checksum;
  if (file >> format && format > format_version) {
    throw InputError(
        "'{}' is a model in format {}, and this headbench reads up to {}; upgrade headbench", path,
        format, format_version);
  }
  (file >> length >> checksum).ignore();
  if (file.eof() || (file && std::filesystem::file_size(path) - file.tellg() < length))
    throw InputError("the model '{}' is cut short", path);
  std::string body(std::istreambuf_iterator<char>(file), {});
  if (format == 0 || body.size() != length || hex(hash_of(body)) != checksum)
    throw InputError("the model '{}' is damaged: its checksum differs", path);
  return body;
}

}  // namespace

void write_model(const std::filesystem::path& path, const Model& model, const InputFiles& inputs) {
  const worker::SavedHead& head = model.head;
  json numbers{{"seed", model.seed},
               {"key", model.key},
               {"state", json::binary({head.state.begin(), head.state.end()})},
               {"facts", store::fields_of(head.facts)},
               {"fit_seconds", head.fit_seconds},
               {"peak_bytes", head.peak_bytes}};
  if (model.background) numbers["background"] = *model.background;
  std::string body = store::json_text(store::fields_of(model.recipe)) + '\n';
  json::to_cbor(numbers, body);
  OutputFile file(path, inputs);
  file.append(
      fmt::format("{}{} {} {}\n", signature, format_version, body.size(), hex(hash_of(body))));
  file.append(body);
  file.commit();
}

Model read_model(const std::filesystem::path& path) try {
  const std::string body = read_body(path);
  const auto line_end = std::ranges::find(body, '\n');
  const json numbers = json::from_cbor(std::ranges::next(line_end, 1, body.end()), body.end());
  const json::binary_t& state = numbers.at("state").get_binary();
  Model model{.seed = numbers.at("seed"),
              .head{.state{state.begin(), state.end()},
                    .fit_seconds = numbers.at("fit_seconds"),
                    .peak_bytes = numbers.at("peak_bytes")},
              .key = numbers.at("key")};
  store::read_fields(json::parse(body.begin(), line_end).get<store::Fields>(), model.recipe);
  store::read_fields(numbers.at("facts").get<store::Fields>(), model.head.facts);
  if (numbers.contains("background")) model.background = numbers["background"].get<Background>();
  return model;
} catch (const json::exception& error) {
  throw InputError("the model '{}' is damaged: {}", path.string(), error.what());
}

Recipe without_sampling(Recipe recipe, const PluginFile& head) {
  for (const PluginOption& option : head.options) {
    if (option.is_for_sampling) recipe.options.erase(option.name);
  }
  return recipe;
}

}  // namespace headbench::saved
