#include "statistics/planted.hpp"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <numbers>

#include "harness/scoring/independence.hpp"

#include "harness/analysis/diagnosis.hpp"
#include "harness/catalog/spec.hpp"
#include "harness/worker/child/library.hpp"
#include "support/random_tiles.hpp"

namespace headbench::testing {
namespace {

const worker::WorkerOptions in_process{.in_process = true};

Plugin configure(const std::string& text) {
  const catalog::Spec spec = catalog::parse_spec(text);
  const PluginFile info = worker::inspect(spec.plugin);
  return {info.name, info, catalog::resolve_settings(info, spec)};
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

void Harm::apply(Draws& draws, const Chunk& chunk) const {
  for (size_t i = 0; i < chunk.count; ++i) {
    const size_t context = chunk.first + i;
    for (size_t step = 0; step < draws.horizon; ++step) {
      const auto at = [&](size_t draw) -> float& {
        return draws.values[(i * draws.per_context + draw) * draws.horizon + step];
      };
      double mean = 0;
      for (size_t draw = 0; draw < draws.per_context; ++draw)
        mean += at(draw) / static_cast<double>(draws.per_context);
      for (size_t draw = 0; draw < draws.per_context; ++draw) {
        at(draw) += static_cast<float>((width - 1) * (at(draw) - mean) + shift +
                                       (context % 2 == 0 ? swing : -swing));
      }
      if (context < wild_contexts && step > 0) at(0) = static_cast<float>(wild_value);
    }
  }
}

Cell cell_of(const std::string& head, int64_t seed, const Task& task, Scores scores) {
  TaskId id{.sizes = task.sizes()};
  if (!task.dataset().has_truth) id.sizes.truth_samples = 0;
  return {{{"planted", "data", head, seed, id.sizes.data_seed}, id}, std::move(scores)};
}

analysis::Leaderboard leaderboard_of(std::vector<Cell> cells) {
  std::ranges::stable_sort(cells, {}, [](const Cell& cell) { return cell.key.head; });
  return analysis::Leaderboard({std::move(cells)});
}

Dataset dataset_of(const std::vector<std::vector<double>>& series) {
  Dataset dataset;
  for (const std::vector<double>& values : series) {
    const size_t begin = dataset.table.rows(), fifth = values.size() / 5;
    dataset.series.push_back({begin, begin + fifth, begin + 2 * fifth, begin + values.size()});
    dataset.table.target.insert(dataset.table.target.end(), values.begin(), values.end());
  }
  return dataset;
}

Cell normal_forecast(const std::string& head, const Task& task, double memory, double deviation,
                     const Harm& harm) {
  const Sizes& sizes = task.sizes();
  const size_t values = sizes.samples * sizes.window.horizon;
  const auto draw = [&](const Chunk& chunk) {
    Draws draws{sizes.samples, sizes.window.horizon,
                normals(chunk.count * values, Key(sizes.data_seed) / head / chunk.first)};
    for (size_t i = 0; i < draws.values.size(); ++i) {
      const size_t context = chunk.first + i / values;
      const double last =
          task.dataset().table.target[chunk.set.starts[context] + sizes.window.context - 1];
      draws.values[i] = task.scaling(chunk.set, context)
                            .target.apply(memory * last + deviation * draws.values[i]);
    }
    harm.apply(draws, chunk);
    return draws;
  };
  return cell_of(head, 0, task, scoring::TaskScorer(task).score_head(draw).scores);
}

Trial::Trial(const std::string& dataset, const Sizes& sizes)
    : loaded_(worker::load_task(configure(dataset), sizes, in_process)),
      simulator_(loaded_.simulator->sampler(in_process)) {
  scorer_.draw_truth(task_.test(), simulator_);
}

Draws Trial::draw(Fault fault, const Chunk& chunk, size_t draws, uint64_t seed) {
  const Sizes& sizes = task_.sizes();
  const Key key = Key(sizes.data_seed) / "planted" / seed;
  Draws sound = simulator_(chunk, draws, key.bits());
  if (fault == Fault::none) return sound;

  const size_t horizon = sizes.window.horizon;
  Draws faulty = sound;
  metrics::Sorted truth;
  for (size_t context = 0; context < chunk.count; ++context) {
    const std::vector<float> sorted = scorer_.truth(chunk.set, chunk.first + context).sorted;
    for (size_t step = 0; step < horizon; ++step) {
      truth.assign(std::span(sorted).subspan(step * sizes.truth_samples, sizes.truth_samples));
      for (size_t path = 0; path < draws; ++path) {
        const Key own = key / (chunk.first + context) / path;
        const size_t from_context =
            fault == Fault::context_ignored ? own.below(chunk.count) : context;
        const size_t from_path = fault == Fault::steps_shuffled ? (path + step) % draws : path;
        const double stratum =
            (static_cast<double>(path) + own.uniform()) / static_cast<double>(draws);
        faulty.values[(context * draws + path) * horizon + step] = static_cast<float>(
            distort(fault, sound.values[(from_context * draws + from_path) * horizon + step], truth,
                    stratum));
      }
    }
  }
  return faulty;
}

analysis::Entry Trial::score_as(const std::string& head, Fault fault, uint64_t seed) {
  const Sampler sampler = [&](const auto& chunk, size_t draws, uint64_t draw_seed) {
    return draw(fault, chunk, draws, draw_seed);
  };
  const auto draw_chunk = [&](const Chunk& chunk) {
    return sampler(chunk, task_.sizes().samples, seed);
  };
  if (head == truth_head) return {head, {{{}, scorer_.score_test(draw_chunk).scores}}};
  Scores scores = scorer_.score_head(draw_chunk).scores;
  const std::string dependence = scoring::check_independence(task_, sampler, seed);
  scores.unranked += scores.unranked.empty() || dependence.empty() ? dependence : "; " + dependence;
  return {head, {{{}, scores}}};
}

analysis::Entry Trial::score(Fault fault) {
  return score_as("planted", fault, 1 + static_cast<uint64_t>(fault));
}

analysis::Entry Trial::truth_row() { return score_as(truth_head, Fault::none, 0); }

Cell Trial::cell(const std::string& head, int64_t seed, const Harm& harm) {
  const Key key = Key(task_.sizes().data_seed) / head / static_cast<uint64_t>(seed);
  const auto draw_chunk = [&](const Chunk& chunk) {
    Draws draws = simulator_(chunk, task_.sizes().samples, key.bits());
    harm.apply(draws, chunk);
    return draws;
  };
  return cell_of(head, seed, task_, scorer_.score_head(draw_chunk).scores);
}

std::vector<Cell> Trial::cells(const std::string& head, const std::vector<Harm>& harms) {
  std::vector<Cell> all;
  all.reserve(harms.size());
  for (const Harm& harm : harms) all.push_back(cell(head, std::ssize(all), harm));
  return all;
}

ErrorRates error_rates(const std::string& dataset, bool is_ar, Sizes sizes, size_t repeats) {
  using std::numbers::inv_sqrtpi;
  double deviation = 0;  // of the AR process's future, averaged over the horizon
  for (size_t step = 1; step <= sizes.window.horizon; ++step) {
    deviation += std::sqrt(1 - std::pow(0.64, step)) / static_cast<double>(sizes.window.horizon);
  }
  const double cost_of_narrow = deviation * inv_sqrtpi * (std::sqrt(2 * 1.81) - 1.9);

  ErrorRates rates;
  for (sizes.data_seed = 0; sizes.data_seed < repeats; ++sizes.data_seed) {
    Trial trial(dataset, sizes);
    const analysis::Entry truth = trial.truth_row();
    const analysis::Entry sound = trial.score(Fault::none);
    rates.diagnosed += !diagnose(sound, &truth).empty();
    rates.diagnosed_without_truth += !diagnose(sound, nullptr).empty();
    rates.unranked += !sound.unranked().empty();
    const auto count = [&](const char* name, const statistics::Estimate& estimate, double known) {
      rates.covered[name] += std::abs(estimate.value - known) <= estimate.half_width();
    };
    count("excess_crps", sound.estimate({"excess_crps"}), 0);
    count("spread_ratio", sound.estimate({"spread_ratio"}), 1);
    count("bias", sound.estimate({"bias"}), 0);
    count("coverage_90", sound.estimate({"coverage_90"}), 0.9);
    count("crps, paired with an equal head", difference(sound, truth, {"crps"}), 0);
    if (!is_ar) continue;
    count("crps", sound.estimate({"crps"}), deviation * inv_sqrtpi);
    count("crps, paired with a narrow head",
          difference(trial.score(Fault::narrow), truth, {"crps"}), cost_of_narrow);
  }
  return rates;
}

}  // namespace headbench::testing
