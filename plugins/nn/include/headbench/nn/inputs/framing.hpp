// How a model sees windows, settled once from its training data.
#pragma once

#include <utility>
#include <vector>

#include "headbench/abi/head.h"
#include "headbench/saving.hpp"
#include "headbench/simd/tile.hpp"

namespace headbench::nn {

// A network works on (value - location) / scale.
struct Frame {
  Lanes location, scale;
};

struct Framing {
  // For forecasts of `steps_ahead` steps at once. `reads_steps` says that the network gets each
  // one's features.
  Framing(const hb_windows& train, size_t steps_ahead, bool reads_steps);
  // As it was saved, whatever rules would settle it today.
  explicit Framing(ModelReader& reader);
  void save(ModelWriter& writer) const;

  bool has_little_data() const { return is_real && value_count < 20'000; }

  size_t ahead = 0;
  // Whether windows are cut from long series, and not each drawn afresh as a simulator's are.
  bool is_real = false;
  // Whether each window has a frame of its own, since levels or spreads drift. Otherwise a value
  // means the same wherever it stands.
  bool is_local = false;
  // Whether draws are cut off at the data's bounds. Otherwise that is left to the head, to be
  // judged.
  bool keeps_bounds = false;
  // Whether those features alone bring the calendar and what is known ahead. Beside the whole
  // context, these would tell an encoder the date, and it would learn that day by heart.
  bool goes_by_steps = false;
  size_t value_count = 0;         // in training
  float lowest = 0, highest = 0;  // of those
  // Medians over contexts, the second in the data's units.
  float usual_change = 1, usual_raw_change = 1;
  std::pair<float, float> reach;  // of framed training targets, and a quarter more on each side

  struct Wave {
    std::vector<float> sines, cosines;  // by the clock
  };
  std::vector<Wave> waves;

  size_t recent = 0;  // the inputs start with so many of the context's last values
  size_t input_count = 0, step_feature_count = 0;
};

}  // namespace headbench::nn
