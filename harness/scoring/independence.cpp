#include "harness/scoring/independence.hpp"

#include <boost/math/distributions/chi_squared.hpp>

#include "harness/metrics/evidence.hpp"
#include "headbench/simd/random.hpp"

namespace headbench::scoring {
namespace {

constexpr size_t cases = 48;
constexpr size_t trial_draws = 32;
constexpr double false_alarms = 5e-5;  // for each side of each of the two tests

// How far apart two samples are, in units of what independence gives: the mean is 1 for independent
// draws, near 0 for stratified ones, and larger for draws that move together. NaN for a point.
double separation(std::span<const float> one, std::span<const float> other) {
  metrics::Sorted a;
  metrics::Sorted b;
  a.assign(one);
  b.assign(other);
  std::vector<metrics::Rank> ranks;
  metrics::rank_all(a, b, ranks);
  const double across = metrics::mean_distance(a, b, ranks);
  const double within = a.half_spread + b.half_spread;
  const double pooled = (trial_draws * across + (trial_draws - 1) * within) / (2 * trial_draws - 1);
  return 1 + trial_draws * (across - within) / pooled;
}

// Separations of independent cases. Each varies no more than a chi-squared of one degree.
struct Separations {
  double sum = 0, count = 0;

  void add(double value) {
    if (!std::isfinite(value)) return;
    sum += value;
    count += 1;
  }

  double chance_of_less() const {
    return count == 0 ? 0.5 : cdf(boost::math::chi_squared(count), std::max(sum, 0.0));
  }
};

}  // namespace

std::string check_independence(const Task& task, const Sampler& sampler, uint64_t seed) {
  const size_t horizon = task.sizes().window.horizon;
  Separations first_step;
  Separations all_steps;
  for (size_t done = 0; done < cases;) {
    const Chunk chunk{task.test(), 0, std::min(task.test().count(), cases - done)};
    // Seeds of 32 bits, which every generator takes.
    const Key key = Key(seed) / "independence" / done;
    const Draws one = sampler(chunk, trial_draws, (key / 0).bits() >> 32);
    const Draws other = sampler(chunk, trial_draws, (key / 1).bits() >> 32);
    for (size_t context = 0; context < chunk.count; ++context, ++done) {
      const std::vector<float> a = metrics::sort_steps(one.of(context), horizon);
      const std::vector<float> b = metrics::sort_steps(other.of(context), horizon);
      Separations steps;
      for (size_t step = 0; step < horizon; ++step) {
        const double value = separation({&a[step * trial_draws], trial_draws},
                                        {&b[step * trial_draws], trial_draws});
        steps.add(value);
        if (step == 0) first_step.add(value);
      }
      all_steps.add(steps.sum / steps.count);
    }
  }
  for (const Separations& test : {first_step, all_steps}) {
    if (test.chance_of_less() < false_alarms) {
      return "its draws are not independent: two seeds agree better than chance allows, as when "
             "draws are stratified or the seed is ignored";
    }
    if (test.chance_of_less() > 1 - false_alarms) {
      return "its draws are not independent: two seeds differ more than the spread within a call "
             "allows, as when draws share their noise";
    }
  }
  return {};
}

}  // namespace headbench::scoring
