#include "statistics/planted.hpp"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <numbers>

#include "harness/evaluation/independence.hpp"
#include "harness/evaluation/scoring.hpp"
#include "harness/host/library.hpp"
#include "harness/host/settings.hpp"
#include "headbench/simd/random.hpp"
#include "reports/diagnosis.hpp"

namespace headbench::testing {
namespace {

const host::WorkerOptions in_process{.in_process = true};

host::Configured configure(const std::string& text) {
  const host::Spec spec = host::parse_spec(text);
  const host::PluginInfo info = host::inspect(spec.plugin);
  return {info.name, {info, {}}, host::resolve_settings(info, spec)};
}

// One value after the fault. `stratum` is a place in the draw's own share of (0, 1).
double distort(Fault fault, double value, const metrics::Sorted& truth, double stratum) {
  const double deviation = std::sqrt(truth.variance);
  switch (fault) {
    case Fault::gaussian:
      return quantile(boost::math::normal(truth.mean, deviation),
                      (rank_of(value, truth).below + 0.5) / (truth.count() + 1));
    case Fault::narrow:
      return truth.mean + 0.9 * (value - truth.mean);
    case Fault::shifted:
      return value + 0.1 * deviation;
    case Fault::mode_dropped:
      return std::copysign(value, truth.mean);
    case Fault::tails_clipped:
      return std::clamp(value, truth.quantile(0.02), truth.quantile(0.98));
    case Fault::stratified:
      return truth.quantile(stratum);
    default:
      return value;
  }
}

}  // namespace

Trial::Trial(const std::string& dataset, const evaluation::Sizes& sizes)
    : benchmark_(configure(dataset), sizes, in_process) {
  benchmark_.make_truth(benchmark_.task().test(), in_process);
}

host::Draws Trial::draw(Fault fault, const evaluation::Chunk& chunk, size_t draws, uint64_t seed) {
  const evaluation::Sizes& sizes = benchmark_.task().sizes();
  const Key key = Key(sizes.data_seed) / "planted" / seed;
  host::Draws sound;
  benchmark_.with_simulator(in_process, [&](host::Worker& simulator) {
    sound = simulator.call(benchmark_.restart(chunk, draws, key.bits()));
  });
  if (fault == Fault::none) return sound;

  const size_t horizon = sizes.window.horizon;
  host::Draws faulty(sound.size());
  metrics::Sorted truth;
  for (size_t context = 0; context < chunk.count; ++context) {
    const std::vector<float> sorted = benchmark_.truth(chunk.set, chunk.first + context).sorted;
    for (size_t step = 0; step < horizon; ++step) {
      truth.assign(std::span(sorted).subspan(step * sizes.truth_samples, sizes.truth_samples));
      for (size_t path = 0; path < draws; ++path) {
        const Key own = key / (chunk.first + context) / path;
        const size_t from_context =
            fault == Fault::context_ignored ? own.below(chunk.count) : context;
        const size_t from_path = fault == Fault::steps_shuffled ? (path + step) % draws : path;
        const double stratum =
            (static_cast<double>(path) + own.uniform()) / static_cast<double>(draws);
        faulty[(context * draws + path) * horizon + step] = static_cast<float>(distort(
            fault, sound[(from_context * draws + from_path) * horizon + step], truth, stratum));
      }
    }
  }
  return faulty;
}

reports::Entry Trial::score_as(const std::string& head, Fault fault, uint64_t seed) {
  const evaluation::Sampler sampler = [&](const auto& chunk, size_t draws, uint64_t draw_seed) {
    return draw(fault, chunk, draws, draw_seed);
  };
  const size_t samples = benchmark_.task().sizes().samples;
  store::Cell cell{.head = head, .status = "ok"};
  score_test(benchmark_, [&](const auto& chunk) { return sampler(chunk, samples, seed); }, cell);
  if (head == store::truth_head) return {head, {cell}};
  const std::string dependence = check_independence(benchmark_.task(), sampler, seed);
  cell.unranked += cell.unranked.empty() || dependence.empty() ? dependence : "; " + dependence;
  return {head, {cell}};
}

reports::Entry Trial::score(Fault fault) {
  return score_as("planted", fault, 1 + static_cast<uint64_t>(fault));
}

reports::Entry Trial::truth_row() { return score_as(store::truth_head, Fault::none, 0); }

ErrorRates error_rates(const std::string& dataset, bool is_ar, evaluation::Sizes sizes,
                       size_t repeats) {
  using std::numbers::inv_sqrtpi;
  double deviation = 0;  // of the AR process's future, averaged over the horizon
  for (size_t step = 1; step <= sizes.window.horizon; ++step) {
    deviation += std::sqrt(1 - std::pow(0.64, step)) / static_cast<double>(sizes.window.horizon);
  }
  const double cost_of_narrow = deviation * inv_sqrtpi * (std::sqrt(2 * 1.81) - 1.9);

  ErrorRates rates;
  for (sizes.data_seed = 0; sizes.data_seed < repeats; ++sizes.data_seed) {
    Trial trial(dataset, sizes);
    const reports::Entry truth = trial.truth_row();
    const reports::Entry sound = trial.score(Fault::none);
    rates.diagnosed += !diagnose(sound, &truth).empty();
    rates.diagnosed_without_truth += !diagnose(sound, nullptr).empty();
    rates.unranked += !sound.unranked().empty();
    const auto count = [&](const char* name, const statistics::Estimate& estimate, double known) {
      rates.covered[name] += std::abs(estimate.value - known) <= estimate.half_width();
    };
    count("excess_crps", sound.estimate("excess_crps"), 0);
    count("spread_ratio", sound.estimate("spread_ratio"), 1);
    count("bias", sound.estimate("bias"), 0);
    count("coverage_90", sound.estimate("coverage_90"), 0.9);
    count("crps, paired with an equal head", difference(sound, truth, "crps"), 0);
    if (!is_ar) continue;
    count("crps", sound.estimate("crps"), deviation * inv_sqrtpi);
    count("crps, paired with a narrow head", difference(trial.score(Fault::narrow), truth, "crps"),
          cost_of_narrow);
  }
  return rates;
}

}  // namespace headbench::testing
