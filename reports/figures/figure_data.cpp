#include "reports/figures/figure_data.hpp"

#include <fmt/ranges.h>

#include "harness/statistics/shape.hpp"

namespace headbench::reports {
namespace {

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

// Where they are too many: the best of each sweep first, then the next best.
std::vector<const Placing*> heads_to_show(const Leaderboard& leaderboard) {
  std::vector<const Placing*> leaders, others;
  std::set<std::string> sweeps;
  for (const Placing& entry : leaderboard.entries) {
    if (entry.is_truth() || entry.failed_cell()) continue;
    const std::string& sweep = entry.cells[0].sweep;
    (sweep.empty() || sweeps.insert(sweep).second ? leaders : others).push_back(&entry);
  }
  leaders.insert(leaders.end(), others.begin(), others.end());
  return leaders;
}

Scene scene_at(const std::vector<Subject>& subjects, size_t context) {
  Scene scene;
  Words without_draws, elsewhere;
  for (const Subject& subject : subjects) {
    const std::vector<Example>& kept = subject.examples.contexts;
    const auto found = std::ranges::find(kept, context, &Example::context);
    if (found != kept.end()) {
      scene.forecasts.push_back({&subject, &*found});
    } else {
      (kept.empty() ? without_draws : elsewhere).push_back(subject.name);
    }
  }
  scene.omissions = omission("they gave quantiles and no draws", without_draws) +
                    omission("they kept other contexts, until they are run again", elsewhere);
  return scene;
}

// Those that all heads run beside this subject keep, with the most shape first.
std::vector<size_t> shared_contexts(const Subject& subject) {
  std::multimap<double, size_t> by_shape;
  for (const Example& kept : subject.examples.contexts) {
    if (kept.is_worst && !by_shape.empty()) continue;
    const auto first_step =
        std::span(kept.quantiles).first(kept.quantiles.size() / kept.future.size());
    by_shape.emplace(subject.entry->is_truth() ? -statistics::unlikeness_to_bell(first_step) : 0,
                     kept.context);
  }
  std::vector<size_t> contexts;
  for (const auto& [shape, context] : by_shape) contexts.push_back(context);
  return contexts;
}

}  // namespace

double ceiling_of(std::vector<double> peaks, bool first_is_true) {
  const bool follows_truth = first_is_true && peaks[0] > 0;
  std::erase(peaks, 0.0);
  if (peaks.empty()) return 0;
  const double tallest = follows_truth ? 1.6 * peaks[0] : 2 * median(peaks);
  std::erase_if(peaks, [&](double peak) { return peak > tallest; });
  return std::ranges::max(peaks);
}

std::string omission(const std::string& reason, const Words& names) {
  return names.empty()
             ? ""
             : fmt::format(" Not shown, as {}: {}.", reason,
                           names.size() > most_heads ? first_few(names)
                                                     : fmt::to_string(fmt::join(names, ", ")));
}

std::string place_of(const Example& example) {
  if (example.times.empty())
    return fmt::format("{}test context {}", example.series.empty() ? "" : example.series + ", ",
                       example.context);
  const double start = example.times[example.past.size()];
  return fmt::format(
      "{}from {}", example.series.empty() ? "" : example.series + " ",
      example.is_dated ? date_text(start, is_midnight(start)) : fmt::to_string(start));
}

std::string variable_of(const Example& example) {
  return example.variable.empty() ? "value" : example.variable;
}

Range Scene::bulk(size_t step) const {
  std::vector<double> lows, highs;
  for (const Forecast& forecast : std::span(forecasts).first(truth() ? 1 : forecasts.size())) {
    const Range own = Marginals(*forecast.example).bulk(step);
    lows.push_back(own.low);
    highs.push_back(own.high);
  }
  return {median(lows), median(highs)};
}

Range Scene::value_range(size_t step) const {
  Range range = bulk(step);
  if (!truth()) range.include(observed().scale.undo(observed().future[step - 1]));
  return range.padded(0.2);
}

std::string Scene::describe(size_t step) const {
  return fmt::format("{} of the forecast {}{}",
                     step > 0 ? fmt::format("at step {}", step)
                              : fmt::format("over all {} steps", observed().future.size()),
                     observed().times.empty() || !observed().series.empty() ? "for " : "",
                     place_of(observed()));
}

FigureData::FigureData(const store::Store& store, const Leaderboard& board, const View& chosen,
                       const Palette& palette)
    : leaderboard(board), view(chosen) {
  std::vector<const Placing*> heads = heads_to_show(board);
  if (heads.size() > most_heads) {
    omissions = fmt::format(
        " These are {} of the {} heads: the best, and each sweep's best; --head chooses others.",
        most_heads, heads.size());
    heads.resize(most_heads);
  }
  std::ranges::sort(heads);
  std::ranges::stable_sort(
      heads, [&](const Placing* a, const Placing* b) { return view.puts_before(*a, *b); });
  Words stored, shown, failed;
  for (const Placing* head : heads) {
    stored.push_back(head->head);
    shown.push_back(shown_name(*head, board, view).text);
  }
  for (const Placing& entry : board.entries) {
    if (entry.failed_cell()) failed.push_back(shown_name(entry, board, view).text);
  }
  omissions += abbreviate(shown) + omission("they failed", failed);
  if (const Placing* truth = board.truth())
    subjects.push_back(
        {truth, view.names.of(truth->head).text, black, store.examples(truth->cells[0].key)});
  const std::vector<Ink> inks = palette.inks(stored);
  for (size_t i = 0; i < heads.size(); ++i)
    subjects.push_back({heads[i], shown[i], inks[i], store.examples(heads[i]->cells[0].key)});

  // The truth, or else the newest head that has draws.
  const auto reference = std::ranges::max_element(subjects, {}, [](const Subject& subject) {
    return std::tuple(!subject.examples.contexts.empty(), subject.entry->is_truth(),
                      subject.entry->cells[0].finished);
  });
  if (heads.empty() || reference->examples.contexts.empty()) return;
  regions = reference->examples.regions;
  const std::vector<size_t> contexts = shared_contexts(*reference);
  typical = scene_at(subjects, contexts[contexts.size() / 2]);
  striking = board.truth() ? scene_at(subjects, contexts[0]) : typical;
}

}  // namespace headbench::reports
