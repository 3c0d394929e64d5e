// All that one dataset's figures are drawn from.
#pragma once

#include "reports/figures/plot.hpp"
#include "reports/tables/tables.hpp"

namespace headbench::reports {

// A forecast's distribution at each step, from its stored quantiles and in the data's units. Steps
// count from 1, and step 0 stands for all of them pooled.
class Marginals {
 public:
  explicit Marginals(const Example& example) : Marginals(example, example.quantiles) {}
  Marginals(const Example& example, std::span<const float> quantiles);

  size_t horizon() const { return steps_.size() - 1; }
  size_t count(size_t step) const { return steps_[step].size(); }
  double quantile(size_t step, double level) const;

  // The chance of each of `bins` equal parts of the range.
  std::vector<double> histogram(size_t step, Range range, size_t bins) const;

 private:
  double chance_below(size_t step, double value) const;

  std::vector<std::vector<double>> steps_;  // each ascending
};

// A head's look in every figure.
struct Ink {
  const char* colour;
  size_t round;  // how often the colours have run out; within a round, no two heads share one
  int point_type;

  // Such as "lines linecolor rgb '#0072b2'".
  std::string style(const std::string& marks, double opacity = 1) const;
};

inline constexpr Ink black{"000000", 0, 2};
inline constexpr Ink grey{"c4c9d0", 0, 7};

// A head that has scores, or the truth.
struct Subject {
  const Placing& entry;
  Ink ink;
  Examples examples;  // of its first seed
};

struct FigureData {
  FigureData(const store::Store& store, const Leaderboard& board);

  const store::Store& results;
  const Leaderboard& leaderboard;
  std::vector<std::string> known_heads;  // of the whole file, so that colours outlast any choice
  std::vector<Subject> subjects;         // in the leaderboard's order

  const Subject* truth() const {
    return !subjects.empty() && subjects[0].entry.is_truth() ? subjects.data() : nullptr;
  }
  std::span<const Subject> heads() const { return std::span(subjects).subspan(truth() ? 1 : 0); }

  Ink ink_of(const Entry& entry) const;

  // For what was observed, which is the same for all.
  const Example& example(size_t index) const { return subjects[0].examples.contexts[index]; }
  const std::vector<Region>& regions() const { return subjects[0].examples.regions; }

  // Where nearly all values lie: by the truth, or else by the median head, so that a head that
  // diverges cannot flatten the picture.
  Range bulk(size_t example, size_t step) const;
};

double median(std::vector<double> values);

}  // namespace headbench::reports
