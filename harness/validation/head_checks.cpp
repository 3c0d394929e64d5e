#include <fmt/format.h>

#include <numeric>

#include "harness/common/text.hpp"
#include "harness/scoring/independence.hpp"
#include "harness/validation/checks.hpp"
#include "harness/worker/parent/loaded_task.hpp"
#include "harness/worker/parent/trained_head.hpp"
#include "headbench/simd/random.hpp"

namespace headbench::validation {
namespace {
constexpr size_t head_draws = 50;
constexpr uint64_t head_seed = 1;

// They fill neither whole tiles nor a single call of a concurrent head.
constexpr size_t trial_contexts = 77;

// A persistent series with a season of 8, one past-only covariate and one known ahead. A tenth of
// its values lie on a bound at 0, and one lies 15 deviations out on the side that `sign` gives.
std::unique_ptr<Task> trial_task(double sign) {
  constexpr size_t rows = 3000;
  Dataset dataset{.table{{0}, {{0}, {0}}, 1},
                  .series{{0, rows * 7 / 10, rows * 8 / 10, rows}},
                  .covariates{"past", "known"},
                  .calendar{.season = 8}};
  const std::array columns{&dataset.table.target, dataset.table.covariates.data(),
                           &dataset.table.covariates[1]};
  for (size_t row = 1; row < rows; ++row) {
    for (size_t column = 0; column < columns.size(); ++column) {
      const double noise = (Key(row) / column).uniform() - 0.5;
      columns[column]->push_back(0.8 * columns[column]->back() + noise);
    }
  }
  for (double& value : dataset.table.target) value = sign * std::max(value + 0.6, 0.0);
  dataset.table.target[1000] = sign * 7.2;
  for (uint32_t row = 0; row < rows; ++row) dataset.table.clock.push_back(row);
  return std::make_unique<Task>(
      "trial", std::move(dataset),
      Sizes{.window{16, 5}, .contexts = trial_contexts, .samples = head_draws});
}

// Tells whether the head has the option, and allows the value.
bool set(Plugin& head, const std::string& name, const std::string& text) {
  const PluginOption* option = head.file.find(name);
  if (!option) return false;
  try {
    *std::ranges::find(head.settings, name, &Setting::name) =
        catalog::parse_setting(*option, text, "");
  } catch (const std::runtime_error&) {
    return false;
  }
  return true;
}

Draws sample_all(worker::TrainedHead& head, const Task& task) {
  return head.sample({task.test(), 0, task.test().count()}, head_draws, head_seed);
}

// Between two of its own draws, a density must hold the share of the draws that lie there. Ties are
// point masses, which no density shows.
std::string check_density(worker::TrainedHead& head, const Task& task) {
  // The tolerance is 8 standard errors.
  constexpr size_t draws = 1000, first = 100, last = 900;
  constexpr double tolerance = 0.05;
  const Chunk chunk{task.test(), 0, std::min<size_t>(task.test().count(), 4)};
  const Draws paths = head.sample(chunk, draws, head_seed);
  std::vector<std::vector<float>> sorted(chunk.count);
  for (size_t i = 0; i < chunk.count; ++i) {
    for (size_t draw = 0; draw < draws; ++draw)
      sorted[i].push_back(paths.of(i)[draw * paths.horizon]);
    std::ranges::sort(sorted[i]);
  }
  const auto contexts = static_cast<double>(chunk.count);
  double share = 0, mass = 0;
  for (size_t rank = first; rank < last; ++rank) {
    std::vector<float> middles(chunk.count);
    for (size_t i = 0; i < chunk.count; ++i)
      middles[i] = std::midpoint(sorted[i][rank], sorted[i][rank + 1]);
    const std::vector<float> logs = head.log_densities_at(chunk, middles);
    for (size_t i = 0; i < chunk.count; ++i) {
      const double width = sorted[i][rank + 1] - sorted[i][rank];
      if (width == 0) continue;
      share += 1 / (draws * contexts);
      mass += std::exp(double{logs[i]}) * width / contexts;
    }
  }
  if (std::abs(mass - share) < tolerance * std::sqrt(4 / contexts)) return "";
  return fmt::format(
      "it integrates to {:.3g} over a range that has {:.3g} of the draws. Return the logarithm, "
      "with all its constants, of the density that the first step is drawn from",
      mass, share);
}

// A value to try in place of the present one, or nothing.
std::string another_value(const PluginOption& option, const Setting& present) {
  if (option.type == PluginOption::Type::choice)
    return option.choices[(static_cast<size_t>(present.number) + 1) % option.choices.size()];
  char* end = nullptr;
  const double number = std::strtod(present.text.c_str(), &end);
  return present.text.empty() || *end != '\0' ? "" : fmt::to_string(number + 1);
}

void check_saving(const Plugin& head, const Task& task, const worker::WorkerOptions& options,
                  const Check& check) {
  using worker::TrainedHead;
  std::optional<worker::SavedHead> saved;
  const bool restores = check("draws the same once it is saved and restored", [&] {
    saved = TrainedHead(head, task, head_seed, options).save();
    return saved ? ""
                 : "the restored head gave other draws. Save all that fit sets and sample uses";
  });
  for (const PluginOption& option : head.file.options) {
    if (!restores || !option.is_for_sampling) continue;
    Plugin other = head;
    const std::string value = another_value(option, *head.find(option.name));
    if (value.empty() || !set(other, option.name, value)) continue;
    std::optional<TrainedHead> fresh;
    try {
      fresh.emplace(other, task, head_seed, options);
    } catch (const PluginFailure&) {
      continue;  // the head need not allow a value that was made up here
    }
    check(fmt::format("trains alike with {}={}, as it declares", option.name, value), [&] {
      TrainedHead restored(other, task, worker::fit_request(other, task, head_seed), options,
                           &*saved);
      if (sample_all(restored, task) == sample_all(*fresh, task)) return "";
      return "a model trained without it gave other draws. Do not declare it for sampling, or keep "
             "it out of what is trained and saved";
    });
  }
}

}  // namespace

void check_head(Plugin head, const catalog::Spec& spec, const Plugin* dataset, const Sizes& asked,
                const worker::WorkerOptions& options, const Check& check) {
  // No check needs a well-trained head.
  if (std::ranges::count(spec.options, "steps",
                         [](const auto& option) { return canonical_key(option.first); }) == 0) {
    set(head, "steps", "30");
  }
  const std::unique_ptr<Task> owned =
      dataset
          ? worker::load_task(
                *dataset, sizes_for(*dataset, {asked.window, trial_contexts, head_draws}), options)
                .task
          : trial_task(1);
  const Task& task = *owned;
  const auto draws_afresh = [&](const worker::WorkerOptions& lent) {
    worker::TrainedHead again(head, task, head_seed, lent);
    return sample_all(again, task);
  };
  std::optional<worker::TrainedHead> trained;
  Draws first;
  const bool runs = check("trains, and writes every draw as a finite number", [&] {
    first = sample_all(trained.emplace(head, task, head_seed, options), task);
    return "";
  });
  if (!runs) return;

  const bool repeats = check("repeats from a seed", [&] {
    if (draws_afresh(options) == first) return "";
    return "a second run gave other draws. Take all randomness from the seeds that fit and sample "
           "are given, and initialise all memory";
  });
  if (repeats) {
    check("does not depend on the number of threads", [&] {
      worker::WorkerOptions threaded = options;
      threaded.threads = several_threads;
      if (draws_afresh(threaded) == first) return "";
      return "more threads gave other draws. Give each task its own random stream and output, add "
             "up in a fixed order, and declare HB_HEAD_CONCURRENT only if sample shares no state";
    });
  }
  if (repeats && head.file.is_batch_invariant) {
    check("does not depend on batching, as it declares", [&] {
      const size_t last = std::min<size_t>(task.test().count(), 3);
      const Draws some =
          trained->sample({task.test(), task.test().count() - last, last}, head_draws, head_seed);
      if (std::ranges::equal(some.values, std::span(first.values).last(some.values.size())))
        return "";
      return "a context's draws changed with the others in the call. Key its stream by "
             "first_index + i, or drop HB_HEAD_BATCH_INVARIANT";
    });
  }
  check("draws independently", [&] {
    const std::string fault = scoring::check_independence(task, trained->sampler(), head_seed);
    return fault.empty() ? fault : fault + ". Key fresh noise by seed, context and draw";
  });
  if (head.file.has_density) {
    const bool are_numbers = check("writes every log density as a number", [&] {
      trained->log_densities();
      return "";
    });
    // A density is of the step after the context, whose draws a gap leaves out.
    if (are_numbers && task.sizes().window.gap == 0)
      check("has the density of its draws", [&] { return check_density(*trained, task); });
  }
  if (repeats && head.file.can_save) check_saving(head, task, options, check);
  if (set(head, "check_gradient", "yes")) {
    check("has the gradient of its loss", [&] {
      const worker::TrainedHead checked(head, task, head_seed, options);
      if (!dataset) {
        const worker::TrainedHead mirrored(head, *trial_task(-1), head_seed, options);
      }
      return "";
    });
  }
}

}  // namespace headbench::validation
