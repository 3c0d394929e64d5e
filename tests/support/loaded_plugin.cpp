#include "support/loaded_plugin.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace headbench::testing {
namespace {

const hb_plugin* open(const std::string& name) {
  void* library = dlopen((HEADBENCH_PLUGIN_DIR "/" + name + ".so").c_str(), RTLD_NOW);
  if (!library) throw std::runtime_error(dlerror());
  return reinterpret_cast<decltype(&headbench_plugin)>(dlsym(library, "headbench_plugin"))();
}

double number_of(const hb_option& option, const std::string& text) {
  if (option.type == HB_OPTION_INTEGER || option.type == HB_OPTION_REAL)
    return text == HB_AUTO ? NAN : std::stod(text);
  if (option.type != HB_OPTION_CHOICE) return 0;
  const std::string choices = std::string("|") + option.choices + "|";
  const std::string before = choices.substr(0, choices.find("|" + text + "|"));
  if (before == choices) throw std::logic_error("no choice " + text);
  return static_cast<double>(std::ranges::count(before, '|'));
}

}  // namespace

LoadedPlugin::LoadedPlugin(const std::string& name,
                           const std::map<std::string, std::string>& options)
    : plugin_(open(name)),
      host_{.size = sizeof(hb_host),
            .data = this,
            .parallel_for =
                [](const hb_host*, size_t count, void (*task)(void*, size_t), void* data) {
                  for (size_t index = 0; index < count; ++index) task(data, index);
                },
            .progress = [](const hb_host*, double) { return true; },
            .log =
                [](const hb_host* host, const char* message) {
                  static_cast<LoadedPlugin*>(host->data)->log_.emplace_back(message);
                },
            .fail =
                [](const hb_host* host, const char* message) {
                  static_cast<LoadedPlugin*>(host->data)->failure_ = message;
                },
            .record = [](const hb_host*, const char*, const char*) {}} {
  std::vector<const char*> names;
  std::vector<const char*> texts;
  std::vector<double> numbers;
  size_t used = 0;
  for (const hb_option* option : std::span(plugin_->options, plugin_->option_count)) {
    const auto given = options.find(option->name);
    used += options.count(option->name);
    names.push_back(option->name);
    texts.push_back(given == options.end() ? option->default_value : given->second.c_str());
    numbers.push_back(number_of(*option, texts.back()));
  }
  if (used != options.size()) throw std::logic_error("an option is unknown to " + name);
  const hb_settings settings{sizeof(hb_settings), names.size(), names.data(), texts.data(),
                             numbers.data()};
  self_ = plugin_->create(&host_, &settings);
  check(self_ != nullptr);
}

LoadedPlugin::~LoadedPlugin() { plugin_->destroy(self_); }

void LoadedPlugin::check(bool succeeded) const {
  if (!succeeded) throw std::runtime_error(failure_);
}

std::vector<Series> LoadedPlugin::load(size_t context, size_t horizon, size_t contexts,
                                       uint64_t seed) {
  std::vector<Series> loaded;
  const hb_sink sink{.size = sizeof(hb_sink),
                     .data = &loaded,
                     .series =
                         [](const hb_sink* self, const hb_series* series) {
                           static_cast<std::vector<Series>*>(self->data)
                               ->push_back({{series->values, series->values + series->length},
                                            series->validation_start,
                                            series->test_start});
                         },
                     .covariate = [](const hb_sink*, const char*, bool) {},
                     .season = [](const hb_sink*, size_t) {},
                     .region = [](const hb_sink*, const char*, double, double) {},
                     .slice = [](const hb_sink*, const char*) {},
                     .calendar = [](const hb_sink*, const hb_calendar*) {}};
  const hb_request request{sizeof(hb_request), context, horizon, contexts, seed, SIZE_MAX};
  check(plugin_->dataset->load(self_, &request, &sink));
  return loaded;
}

std::vector<double> LoadedPlugin::truth(std::span<const double> context, size_t horizon,
                                        size_t draws, uint64_t index, uint64_t seed) {
  std::vector<double> rows(context.begin(), context.end());
  rows.resize(context.size() + horizon, NAN);
  const hb_series window{sizeof(hb_series), rows.size(), rows.data()};
  std::vector<double> out(draws * horizon);
  const hb_restart restart{sizeof(hb_restart), &window, context.size(), horizon, index, draws, seed,
                           out.data()};
  check(static_cast<const hb_truth*>(plugin_->extension(HB_TRUTH))->draw(self_, &restart));
  return out;
}

void LoadedPlugin::fit(const hb_windows& train, const hb_windows& validation, uint64_t seed,
                       const hb_windows* all) {
  const hb_training training{sizeof(hb_training), &train, &validation, 0, seed, all};
  check(plugin_->head->fit(self_, &training));
}

std::vector<float> LoadedPlugin::sample(const hb_windows& contexts, size_t draws,
                                        uint64_t first_index) {
  std::vector<float> out(contexts.count * draws * contexts.horizon, NAN);
  const hb_sampling sampling{sizeof(hb_sampling), &contexts, first_index, draws, 0, out.data()};
  check(plugin_->head->sample(self_, &sampling));
  return out;
}

std::vector<float> LoadedPlugin::trace(const hb_windows& contexts, size_t draws, size_t stages) {
  std::vector<float> out(contexts.count * draws * stages * contexts.horizon, NAN);
  const hb_sampling sampling{sizeof(hb_sampling), &contexts, 0, draws, 0, out.data()};
  check(
      static_cast<const hb_trace*>(plugin_->extension(HB_TRACE))->sample(self_, &sampling, stages));
  return out;
}

float LoadedPlugin::log_density(const hb_windows& context, float first_value) {
  float out = NAN;
  const auto* table = static_cast<const hb_log_density*>(plugin_->extension(HB_LOG_DENSITY));
  check(table->first_step(self_, &context, &first_value, &out));
  return out;
}

}  // namespace headbench::testing
