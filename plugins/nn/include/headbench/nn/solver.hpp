// Ways down from noise to a draw. Each is a weighted sum at every step, and differs only in
// weights.
#pragma once

#include <span>
#include <vector>

namespace headbench::nn {

enum class Solver {
  ancestral,  // Ho, Jain and Abbeel (2020), with levels left out as in Nichol and Dhariwal (2021)
  ddim,       // Song, Meng and Ermon (2021), with no fresh noise
  dpm,        // DPM-Solver++(2M) of Lu et al. (2022)
};

// The denoiser estimates the clean value at `level`, and the value becomes
// on_noisy * noisy + on_clean * clean + on_last_clean * the step before's + deviation * N(0, 1).
struct ReverseStep {
  size_t level;
  float on_noisy, on_clean, on_last_clean = 0, deviation = 0;
};

// `kept` is the signal's share of the variance at each level, from the cleanest.
std::vector<ReverseStep> reverse_steps(Solver solver, std::span<const double> kept, size_t calls);

}  // namespace headbench::nn
