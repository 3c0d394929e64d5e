// 64 windows as a network sees them.
#pragma once

#include <optional>

#include "headbench/nn/inputs/framing.hpp"
#include "headbench/nn/inputs/pattern.hpp"

namespace headbench::nn {

// Steps count in local time from 0, and all tiles live as long as the pass.
class Batch {
 public:
  // A target that lies farther out in a local frame is taken to lie here.
  static constexpr float most_scales = 20;

  // `values` has each place's context and, for learning, the steps ahead after it. It is changed.
  // With `gaps`, a few lanes get made-up gaps and level shifts to learn from.
  Batch(Pass& pass, const Framing& framing, const hb_windows& windows, const Places& places,
        Tile values, Streams* gaps = nullptr);

  // The context's last values, then the features.
  Tile inputs() const { return inputs_; }
  // What bears on one step, such as the values whole seasons before it, in that step's frame.
  Tile step_features(Pass& pass, size_t step) const;

  size_t ahead() const { return framing_.ahead; }
  Frame frame(size_t step) const;

  struct Target {
    Lanes value;   // in the step's frame; 0 where it is missing
    Lanes weight;  // of its loss; 0 there
  };
  Target target(size_t step) const;

  const Places& places() const { return places_; }
  const Pattern& pattern() const { return reading().pattern; }

 private:
  // Inputs grow only as a logarithm beyond this, so a wild draw that is fed back cannot widen the
  // next without end.
  static constexpr float knee = 3;

  using Rows = TileBuffer;
  struct StepRows;

  struct Column {
    History history;
    Pattern pattern;
  };
  // What only real data and step features need.
  struct Reading : Column {
    Lanes cycle_change{}, persistence{};          // never 0; and from step to step
    Lanes zero{}, lower{}, upper{}, deviation{};  // of the series' own units
    std::vector<Column> known = {};
    std::vector<Lanes> effects = {};  // of those on the target
  };

  const Reading& reading() const;
  Tile covariate_rows(const float* column, bool is_past) const;
  void shift_some(Tile values, Streams& streams) const;
  void make_inputs(Streams* gaps);
  void add_context(Rows& rows) const;
  void add_covariates(Rows& rows, Streams* gaps) const;
  void add_waves(Rows& rows, size_t step) const;
  void add_summary(Rows& rows) const;
  void add_step(Rows& rows, size_t step) const;
  void add_lags(StepRows& rows) const;
  void add_weekly_lags(StepRows& rows) const;
  void add_known(StepRows& rows) const;
  static Tile squashed(Pass& pass, ConstTile rows);

  Pass& pass_;
  const Framing& framing_;
  const hb_windows& windows_;
  const Places& places_;
  Tile context_, future_, inputs_;
  Frame shared_frame_;  // of all steps, unless frames are local
  mutable std::optional<Reading> reading_;
};

}  // namespace headbench::nn
