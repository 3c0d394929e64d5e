#include "harness/forecast/saved_model.hpp"

#include <fmt/ranges.h>

#include "harness/common/errors.hpp"
#include "harness/common/hash.hpp"
#include "harness/run/plan.hpp"
#include "harness/store/fields.hpp"

namespace headbench::forecast {
namespace {

using worker::TrainedHead;

uint64_t beginning_of(const Dataset& data, const SeriesRows& series, size_t horizon) {
  const size_t values =
      std::min<size_t>(series.end - series.begin - horizon - data.calendar.gap, 3);
  const auto time = data.times.find(series.begin);
  return hash_of(std::span(data.table.target).subspan(series.begin, values),
                 hash_of(time == data.times.end() ? "" : time->second));
}

bool is_plain(const PluginOption& option) {
  using enum PluginOption::Type;
  return (option.type != text && option.type != file) || option.name == covariates_option;
}

std::string described(const Calendar& calendar) {
  return fmt::format("steps of {}, season={} and gap={}",
                     calendar.frequency.empty() ? "a row" : calendar.frequency, calendar.season,
                     calendar.gap);
}

std::string described(std::span<const std::string> covariates, size_t past_count) {
  if (covariates.empty()) return "no covariates";
  return fmt::format("past={},known={}", fmt::join(covariates.first(past_count), "+"),
                     fmt::join(covariates.subspan(past_count), "+"));
}

// Users may list them in another order, or save the header in another case.
void order_covariates(const saved::Background& before, Dataset& data) {
  Words& names = data.covariates;
  if (names.size() != before.covariates.size()) return;
  for (size_t i = 0; i < names.size(); ++i) {
    const auto rest = std::span(names)
                          .first(i < data.table.past_count ? data.table.past_count : names.size())
                          .subspan(i);
    auto found = std::ranges::find(rest, before.covariates[i]);
    if (found == rest.end())
      found = std::ranges::find(rest, canonical_key(before.covariates[i]), canonical_key);
    if (found == rest.end()) continue;
    std::swap(data.table.covariates[i], data.table.covariates[i + (found - rest.begin())]);
    *found = names[i];
    names[i] = before.covariates[i];
  }
}

// Another compiler or processor rounds differently, and that may send a rare path another way.
bool agree(const Draws& now, const Draws& before) {
  if (now.values.size() != before.values.size()) return false;
  size_t apart = 0;
  for (size_t i = 0; i < now.values.size(); ++i)
    apart += std::abs(now.values[i] - before.values[i]) > 1e-3 * (1 + std::abs(before.values[i]))
                 ? 1
                 : 0;
  return 50 * apart <= now.values.size();
}

Plugin with_saved_sampling(Plugin head, const Recipe& recipe) {
  for (Setting& setting : head.settings) {
    const PluginOption* option = head.file.find(setting.name);
    if (option && option->is_for_sampling && !setting.is_file &&
        recipe.options.contains(setting.name))
      setting = catalog::parse_setting(*option, recipe.options.at(setting.name), "the model's ");
  }
  return head;
}

}  // namespace

saved::Model save(TrainedHead& trained, const Plugin& head, const Plugin& dataset, const Task& task,
                  uint64_t seed) {
  std::optional<worker::SavedHead> state = trained.save();
  if (!state) {
    throw PluginFailure(Failure::Kind::bad_output,
                        "the head draws other values once it is restored; see headbench validate");
  }
  const Dataset& data = task.dataset();
  const worker::Fit fit = worker::for_restoring(head, worker::fit_request(head, task, seed));
  const worker::Sample probe = worker::probe_request(head, task);
  saved::Background background{.dataset = dataset.name,
                               .dataset_options = dataset.options_without_files(),
                               .covariates = data.covariates,
                               .covariates_seen = fit.covariates_seen,
                               .training = *fit.training,
                               .scalings = task.known_scalings(),
                               .probe = probe.contexts,
                               .probe_draws = trained.probe(probe)};
  for (size_t series = 0; series < data.series.size(); ++series)
    background.beginnings[series_name(data, series)] =
        beginning_of(data, data.series[series], task.sizes().window.horizon);
  if (const auto last = data.times.find(data.series[0].test - 1); last != data.times.end())
    background.last_time = last->second;
  return {run::recipe_of(head), seed, std::move(*state), {}, std::move(background)};
}

saved::Model read_forecast_model(const std::filesystem::path& path) {
  saved::Model model = saved::read_model(path);
  if (model.background) return model;
  throw InputError(
      "'{}' was kept by run --models, and has not learnt from all the data; make one with forecast "
      "--save-model",
      path.string());
}

Plugin head_of(const saved::Model& model, const std::optional<catalog::Spec>& given,
               const catalog::Catalog& catalog) {
  const Recipe& recipe = model.recipe;
  const auto needs_spec = [&] {
    return InputError(
        "the model is of the head '{}', and brings no code; name that head with --head, as when it "
        "was saved",
        recipe.plugin);
  };
  const auto is_its_head = [&](const PluginFile& file) {
    return !file.failure && file.kind == PluginKind::head && file.name == recipe.plugin;
  };
  if (!given &&
      (recipe.plugin.ends_with(".so") || std::ranges::none_of(catalog.files(), is_its_head)))
    throw needs_spec();
  catalog::Spec spec = given.value_or(catalog::Spec{recipe.plugin});
  const PluginFile file = catalog.find(spec, PluginKind::head);
  if (file.failure) throw PluginFailure(*file.failure);
  if (file.name != recipe.plugin)
    throw InputError("the model is of the head '{}', not '{}'; leave out --head, or train again",
                     recipe.plugin, file.name);
  for (const PluginOption& option : file.options) {
    if (!given && !option.default_value && !is_plain(option)) throw needs_spec();
    if (is_plain(option) && recipe.options.contains(option.name))
      spec.inherited[option.name] = recipe.options.at(option.name);
  }
  Plugin head = catalog.configure({spec}, PluginKind::head).at(0);
  for (const auto& [name, value] :
       saved::without_sampling(run::recipe_of(head), head.file).options) {
    const auto before = recipe.options.find(name);
    // Where its files or its interpreter lie may change; what it draws is then checked.
    const PluginOption* declared = file.find(name);
    if (before == recipe.options.end() || before->second == value || head.find(name)->is_file ||
        (declared && !is_plain(*declared)))
      continue;
    throw InputError(
        "the model was trained with {0}={1}, not {2}; only options for sampling may change", name,
        before->second, value);
  }
  return head;
}

Sizes sizes_of(const saved::Model& model, const Plugin& dataset, Sizes asked) {
  const WindowSize trained = model.background->training.size;
  const auto settle = [](const char* name, size_t& size, size_t datasets, size_t models) {
    if (const size_t given = datasets > 0 ? datasets : size; given > 0 && given != models)
      throw InputError(
          "the model was trained with a {0} of {1}, not {2}; leave out --{0}, or train again", name,
          models, given);
    size = models;
  };
  settle("context", asked.window.context, dataset.context, trained.context);
  settle("horizon", asked.window.horizon, dataset.horizon, trained.horizon);
  return sizes_for(dataset, asked);
}

void match_data(const saved::Background& before, const std::string& name, Dataset& data) {
  order_covariates(before, data);
  const auto require_same = [&](const std::string& trained, const std::string& now) {
    if (trained == now) return;
    throw InputError(
        "the model was trained on {}, and {} has {}; give the same options, or train again",
        trained, name, now);
  };
  const Training& training = before.training;
  require_same(described(training.calendar), described(data.calendar));
  require_same(described(before.covariates, training.table.past_count),
               described(data.covariates, data.table.past_count));
  if (data.calendar.season < 2 || (data.calendar.is_anchored && training.calendar.is_anchored))
    return;
  for (size_t series = 0; series < data.series.size(); ++series) {
    const SeriesRows& rows = data.series[series];
    const auto known = before.beginnings.find(series_name(data, series));
    if (known == before.beginnings.end() || rows.end - rows.begin <= training.size.drawn() ||
        known->second == beginning_of(data, rows, training.size.horizon))
      continue;
    throw InputError(
        "{}: a row's place in the season counts from the first row, which is not the one that the "
        "model was trained on; give the series from its beginning",
        name);
  }
}

std::unique_ptr<TrainedHead> restore(const saved::Model& model, const Plugin& head,
                                     const Plugin& dataset, const Task& task,
                                     const worker::WorkerOptions& options) {
  const saved::Background& before = *model.background;
  const worker::Fit fit{std::make_shared<Training>(before.training), before.covariates_seen,
                        model.seed};
  const auto restored = [&](const Plugin& plugin) {
    return std::make_unique<TrainedHead>(plugin, task, fit, options, &model.head);
  };
  const Plugin as_saved = with_saved_sampling(head, model.recipe);
  if (const Recipe now = run::recipe_of(as_saved); now != model.recipe) {
    const std::string changes = store::differences(now, model.recipe);
    std::string fault = "it no longer draws the same";
    try {
      if (head.file.keeps_windows && before.training.train.empty()) {
        fault = "it now needs its training data";
      } else if (agree(restored(as_saved)->probe({before.probe, before.probe_draws.per_context, 0}),
                       before.probe_draws)) {
        fault.clear();
      }
    } catch (const PluginFailure& failure) {
      fault = failure.what();
    }
    if (!fault.empty())
      throw InputError("the model is stale: {} has changed ({}), and {}; train again", head.name,
                       changes, fault);
    options.log(fmt::format(
        "has changed since the model was saved ({}), but draws the same from it", changes));
  }
  options.log(fmt::format("restored, as trained on {}{}", before.dataset,
                          before.last_time.empty() ? "" : " up to " + before.last_time));
  if (const OptionValues now = dataset.options_without_files(); now != before.dataset_options)
    options.log("the data is read with other options than in training: " +
                store::differences(now, before.dataset_options));
  if (const Words& rescaled = task.rescaled(); !rescaled.empty()) {
    const size_t named = std::min<size_t>(rescaled.size(), 3);
    options.log(fmt::format("{} scale(s) come from the new rows, since {}{}", rescaled.size(),
                            fmt::join(std::span(rescaled).first(named), "; "),
                            named < rescaled.size() ? "; and so on" : ""));
  }
  return restored(head);
}

}  // namespace headbench::forecast
