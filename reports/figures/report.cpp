#include "reports/figures/report.hpp"

#include "reports/tables/scores.hpp"

namespace headbench::reports {
namespace {

std::vector<Night> nights_reported(const store::Store& store, const Words& labels) {
  std::vector<Night> nights = store.nights();
  while (!labels.empty() && !nights.empty() && std::ranges::count(labels, nights.back().label) == 0)
    nights.pop_back();
  return nights;
}

std::optional<gate::Check> check_last(const store::Store& store, const std::vector<Night>& nights,
                                      bool passes_over_trials) {
  const auto last = std::ranges::find(nights.rbegin(), nights.rend(), false, &Night::is_trial);
  if (last == nights.rend() || (last != nights.rbegin() && !passes_over_trials)) return {};
  gate::Check check = gate::check_night(store, last->label, "", last->gate);
  if (last != nights.rbegin()) check.later_trial = nights.back().label;
  return check;
}

}  // namespace

Report::Report(const store::Store& results, const std::vector<Leaderboard>& boards,
               const View& chosen, const Words& labels, size_t most_datasets)
    : store(results),
      leaderboards(boards),
      view(chosen),
      newest(analysis::newest_cell(pointers_to(boards))),
      datasets(boards.size()) {
  const std::vector<Night> nights = nights_reported(store, labels);
  check = check_last(store, nights, labels.empty());
  std::map<std::string, Words> alarmed;
  for (const gate::CheckedPair& pair : check ? check->pairs : std::vector<gate::CheckedPair>()) {
    if (is_alarm(pair.judgement.verdict())) alarmed[pair.dataset].push_back(pair.head);
  }
  const Palette palette(store.heads_by_age());
  for (size_t i = 0; i < boards.size(); ++i) {
    Dataset& own = datasets[i];
    own.has_alarm = !alarmed[boards[i].dataset].empty();
    own.is_drawn = i < most_datasets || own.has_alarm;
    if (!own.is_drawn) continue;
    const FigureData data(store, boards[i], view, palette);
    own.regions = data.regions;
    own.figures = all_figures(data);
    if (Figure history = history_figure(store, data, nights, alarmed[boards[i].dataset]);
        !history.panels.empty())
      own.history = std::move(history);
  }
  for (const analysis::Curve& curve : analysis::swept_curves(boards)) {
    Dataset& own = datasets[curve.boards[0] - boards.data()];
    const std::vector<NamedMeasure> measures = curve_measures(curve, view);
    if (measures.empty() || !own.is_drawn) continue;
    if (Figure figure = curve_figure(curve, measures[0], view, palette); !figure.panels.empty())
      (curve.option.is_of_datasets ? curves : own.curves).push_back(std::move(figure));
  }
}

std::vector<const Figure*> Report::figures() const {
  std::vector<const Figure*> all;
  const auto add = [&](const std::vector<Figure>& some) {
    for (const Figure& figure : some) all.push_back(&figure);
  };
  add(curves);
  for (const Dataset& dataset : datasets) {
    add(dataset.curves);
    add(dataset.figures);
    if (dataset.history) all.push_back(&*dataset.history);
  }
  return all;
}

}  // namespace headbench::reports
