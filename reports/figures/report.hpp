// All that a whole report shows beside its tables.
#pragma once

#include "reports/figures/figures.hpp"

namespace headbench::reports {

struct Report {
  // Of the runs under `labels`, or of each head's latest if there are none. Only the first
  // `most_datasets` get figures, and those with an alarm.
  Report(const store::Store& results, const std::vector<Leaderboard>& boards, const View& chosen,
         const Words& labels, size_t most_datasets);

  const store::Store& store;
  const std::vector<Leaderboard>& leaderboards;
  const View& view;
  const Cell& newest;
  std::optional<gate::Check> check;  // of the last night that is reported; none for a trial

  struct Dataset {
    std::vector<Figure> curves, figures;  // the second with the most telling first
    std::optional<Figure> history;
    std::vector<Region> regions;
    bool has_alarm = false, is_drawn = false;
  };
  std::vector<Dataset> datasets;  // for each leaderboard
  std::vector<Figure> curves;     // across datasets

  std::vector<const Figure*> figures() const;
};

}  // namespace headbench::reports
