#include <cmath>

#include "headbench/nn/diffusion/diffusion.hpp"

namespace headbench::nn {
namespace {

// From the noisiest level down, closer together towards the end. A few calls stop short of the
// cleanest level, a leap that would throw DPM-Solver off. Both constants did best with exact
// denoisers of one and two bumps.
std::vector<size_t> visited_levels(size_t levels, size_t calls) {
  std::vector<size_t> visited(calls, levels - 1);
  for (size_t done = 1; done < calls; ++done) {
    const size_t left = calls - 1 - done;
    const double place = 1 - static_cast<double>(done) / (static_cast<double>(calls) - 0.25);
    visited[done] =
        left + static_cast<size_t>(std::pow(place, 1.5) * static_cast<double>(levels - calls));
  }
  return visited;
}

double log_signal_to_noise(double kept) { return std::log(kept / (1 - kept)) / 2; }

ReverseStep ancestral_step(size_t level, double from, double to) {
  const double added = 1 - from / to;
  const double older_share = (1 - to) / (1 - from);
  return {.level = level,
          .on_noisy = static_cast<float>(std::sqrt(1 - added) * older_share),
          .on_clean = static_cast<float>(std::sqrt(to) * added / (1 - from)),
          .deviation = static_cast<float>(std::sqrt(added * older_share))};
}

// `lead` extrapolates the clean estimate, by that many times its last change.
ReverseStep deterministic_step(size_t level, double from, double to, double lead) {
  const double on_noisy = std::sqrt((1 - to) / (1 - from));
  const double on_clean = std::sqrt(to) - on_noisy * std::sqrt(from);
  return {.level = level,
          .on_noisy = static_cast<float>(on_noisy),
          .on_clean = static_cast<float>(on_clean * (1 + lead)),
          .on_last_clean = static_cast<float>(-on_clean * lead)};
}

}  // namespace

std::vector<ReverseStep> reverse_steps(Solver solver, std::span<const double> kept, size_t calls) {
  const std::vector<size_t> levels = visited_levels(kept.size(), calls);
  std::vector<ReverseStep> steps(calls);
  for (size_t i = 0; i < calls; ++i) {
    const bool is_last = i + 1 == calls;
    const double from = kept[levels[i]];
    const double to = is_last ? 1 : kept[levels[i + 1]];
    double lead = 0;
    if (solver == Solver::dpm && i > 0 && !is_last) {
      const double here = log_signal_to_noise(from);
      lead =
          (log_signal_to_noise(to) - here) / (here - log_signal_to_noise(kept[levels[i - 1]])) / 2;
    }
    steps[i] = solver == Solver::ancestral ? ancestral_step(levels[i], from, to)
                                           : deterministic_step(levels[i], from, to, lead);
  }
  return steps;
}

}  // namespace headbench::nn
