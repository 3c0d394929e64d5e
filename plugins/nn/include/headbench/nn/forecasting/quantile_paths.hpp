// Paths from each step's quantiles. A path takes the ranks that the outcomes of a random training
// window had among their quantiles, and so the dependence that the data shows, as in the Schaake
// shuffle (Clark et al., 2004).
#pragma once

#include "headbench/nn/forecasting/strategy.hpp"

namespace headbench::nn {

inline constexpr std::array quantile_levels{0.01F, 0.05F, 0.1F, 0.2F, 0.3F,  0.4F, 0.5F,
                                            0.6F,  0.7F,  0.8F, 0.9F, 0.95F, 0.99F};
using Quantiles = std::array<float, quantile_levels.size()>;

inline float log_odds(float probability) { return std::log(probability / (1 - probability)); }

// Lines against the log-odds join ascending quantiles, and run on as exponential tails.
float quantile_at(const Quantiles& quantiles, float probability);

// Its members draw no paths, but give the quantiles of each step in turn. These are averaged.
class QuantilePaths {
 public:
  QuantilePaths(const Host& host, const Framing& framing, std::span<const Member> members,
                const hb_windows& train, Key key);
  explicit QuantilePaths(ModelReader& reader) { reader(count_, ranks_); }
  void save(ModelWriter& writer) const { writer(count_, ranks_); }

  // A bound of the data gets the probability that lies beyond it.
  void draw(const Drawing& drawing) const;

 private:
  size_t count_ = 0;
  std::vector<uint16_t> ranks_;  // windows x steps, among the windows
};

}  // namespace headbench::nn
