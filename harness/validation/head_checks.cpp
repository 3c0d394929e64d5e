#include <algorithm>

#include "harness/common/text.hpp"
#include "harness/evaluation/independence.hpp"
#include "harness/host/settings.hpp"
#include "harness/validation/checks.hpp"
#include "headbench/abi/head.h"
#include "headbench/simd/random.hpp"

namespace headbench::validation {
namespace {
using evaluation::Chunk;

constexpr size_t draws = 50;
constexpr uint64_t seed = 1;

// A persistent series with a season of 8, one past-only covariate and one known ahead. Its 77
// contexts fill neither whole tiles nor a single call of a concurrent head.
evaluation::Task trial_task() {
  constexpr size_t rows = 3000;
  host::Dataset dataset{.table{{{0}, {0}, {0}}, 1},
                        .series{{0, rows * 7 / 10, rows * 8 / 10, rows}},
                        .covariates{"past", "known"},
                        .season = 8};
  auto& columns = dataset.table.columns;
  for (size_t row = 1; row < rows; ++row) {
    for (size_t column = 0; column < columns.size(); ++column) {
      const double noise = (Key(row) / column).uniform() - 0.5;
      columns[column].push_back(0.8 * columns[column].back() + noise);
    }
  }
  for (uint32_t row = 0; row < rows; ++row) dataset.table.clock.push_back(row);
  return {"trial", std::move(dataset), {.window{16, 5}, .contexts = 77, .samples = draws}};
}

// Tells whether the head has the option, and allows the value.
bool set(host::Configured& head, const std::string& name, const std::string& text) {
  const auto& options = head.file.info.options;
  const auto option = std::ranges::find(options, name, &host::OptionInfo::name);
  if (option == options.end()) return false;
  try {
    *std::ranges::find(head.settings, name, &host::Setting::name) =
        parse_setting(*option, text, "");
  } catch (const std::runtime_error&) {
    return false;
  }
  return true;
}

class Trained {
 public:
  Trained(const host::Configured& head, const evaluation::Task& task,
          const host::WorkerOptions& options)
      : task_(task), worker_(options) {
    worker_.call(host::Create{head.file.info.path, head.settings});
    worker_.call(task.training(seed));
  }

  host::Draws sample(const Chunk& chunk, size_t count = draws, uint64_t draw_seed = seed) {
    return worker_.call(host::Sample{task_.scaled_contexts(chunk), count, draw_seed});
  }

  host::Draws sample_all() { return sample({task_.test(), 0, task_.test().count()}); }

 private:
  const evaluation::Task& task_;
  host::Worker worker_;
};

}  // namespace

void check_head(host::Configured head, const host::Spec& spec, const host::WorkerOptions& options,
                const Check& check) {
  // No check needs a well-trained head.
  if (std::ranges::count(spec.options, "steps",
                         [](const auto& option) { return canonical_key(option.first); }) == 0) {
    set(head, "steps", "30");
  }
  const evaluation::Task task = trial_task();
  std::optional<Trained> trained;
  host::Draws first;
  const bool runs = check("trains, and writes every draw as a finite number", [&] {
    first = trained.emplace(head, task, options).sample_all();
    return "";
  });
  if (!runs) return;

  const bool repeats = check("repeats from a seed", [&] {
    if (Trained(head, task, options).sample_all() == first) return "";
    return "a second run gave other draws. Take all randomness from the seeds that fit and sample "
           "are given, and initialise all memory";
  });
  if (repeats) {
    check("does not depend on the number of threads", [&] {
      host::WorkerOptions threaded = options;
      threaded.threads = several_threads;
      if (Trained(head, task, threaded).sample_all() == first) return "";
      return "more threads gave other draws. Give each task its own random stream and output, add "
             "up in a fixed order, and declare HB_HEAD_CONCURRENT only if sample shares no state";
    });
  }
  if (repeats && (head.file.info.head_flags & HB_HEAD_BATCH_INVARIANT) != 0) {
    check("does not depend on batching, as it declares", [&] {
      const host::Draws some = trained->sample({task.test(), task.test().count() - 3, 3});
      if (std::ranges::equal(some, std::span(first).last(some.size()))) return "";
      return "a context's draws changed with the others in the call. Key its stream by "
             "first_index + i, or drop HB_HEAD_BATCH_INVARIANT";
    });
  }
  check("draws independently", [&] {
    const std::string fault =
        check_independence(task, std::bind_front(&Trained::sample, &*trained), seed);
    return fault.empty() ? fault : fault + ". Key fresh noise by seed, context and draw";
  });
  if (set(head, "check_gradient", "yes")) {
    check("has the gradient of its loss", [&] {
      const Trained checked(head, task, options);
      return "";
    });
  }
}

}  // namespace headbench::validation
