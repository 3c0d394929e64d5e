#include "harness/host/head_service.hpp"

#include <tbb/parallel_for.h>

#include "harness/common/hash.hpp"
#include "harness/host/draw_check.hpp"
#include "harness/host/gap.hpp"
#include "harness/host/library.hpp"

namespace headbench::host {
namespace {

// Fixed, so that a head whose draws depend on batching still does not depend on the thread count.
constexpr size_t paths_per_concurrent_call = 3200;

std::vector<uint64_t> consecutive_starts(WindowSize size, size_t first, size_t count) {
  std::vector<uint64_t> starts(count);
  for (size_t i = 0; i < count; ++i) starts[i] = (first + i) * size.length();
  return starts;
}

// Runs `call`, and fails the head if the table differs afterwards.
template <class Call>
void lend(const Table<float>& table, const Call& call) {
  const auto checksum = [&] {
    uint64_t hash = hash_of(table.clock);
    for (const auto& column : table.columns) hash = hash_of(column, hash);
    return hash;
  };
  const uint64_t before = checksum();
  call();
  if (checksum() != before) {
    throw PluginFailure(status::wrote_input,
                        "wrote into the windows it was given; copy them first");
  }
}

}  // namespace

WindowsView::WindowsView(const Table<float>& table, WindowSize size, Cycles cycles,
                         std::vector<uint64_t> starts)
    : starts_(std::move(starts)),
      columns_(table.pointers()),
      windows_{.size = sizeof(hb_windows),
               .count = starts_.size(),
               .context = size.context,
               .horizon = size.drawn(),
               .starts = starts_.data(),
               .values = columns_[0],
               .past_count = table.past_count,
               .known_count = table.known_count(),
               .past = columns_.data() + 1,
               .known = columns_.data() + 1 + table.past_count,
               .clock = table.clock.data(),
               .season = cycles.season,
               .week = cycles.week} {}

WindowsView::WindowsView(const Contexts<float>& contexts, Cycles cycles, size_t first, size_t count)
    : WindowsView(contexts.table, contexts.size, cycles,
                  consecutive_starts(contexts.size, first, count)) {}

TrainingWindows::TrainingWindows(Fit&& request)
    : table(std::move(request.table)),
      cycles{request.season, request.week},
      train(table, request.size, cycles, std::move(request.train)),
      validation(table, request.size, cycles, std::move(request.validation)),
      all(table, request.size, cycles, std::move(request.all)),
      training{sizeof(hb_training), train.get(),  validation.get(),
               request.season,      request.seed, all.get()->count > 0 ? all.get() : nullptr} {}

Facts fit(PluginInstance& head, const TrainingWindows& windows) {
  lend(windows.table, [&] { head.check(head.plugin().head->fit(head.self(), &windows.training)); });
  return head.facts();
}

Draws sample(PluginInstance& head, const Sample& request, Cycles cycles) {
  const Contexts<float>& contexts = request.contexts;
  const size_t count = contexts.count();
  const size_t paths = request.draws * request.stages;
  const size_t values_per_context = paths * contexts.size.drawn();
  Draws draws(count * values_per_context, unwritten);
  const auto sample_from = [&](size_t first, size_t most) {
    const WindowsView windows(contexts, cycles, first, std::min(most, count - first));
    const hb_sampling sampling{
        sizeof(hb_sampling), windows.get(), contexts.first_index + first,
        request.draws,       request.seed,  &draws[first * values_per_context]};
    head.check(request.stages == 1 ? head.plugin().head->sample(head.self(), &sampling)
                                   : extension_of<hb_trace>(head.plugin(), HB_TRACE)
                                         ->sample(head.self(), &sampling, request.stages));
  };
  lend(contexts.table, [&] {
    if (!(head.plugin().head->flags & HB_HEAD_CONCURRENT)) return sample_from(0, count);
    const size_t step = std::max<size_t>(1, paths_per_concurrent_call / request.draws);
    tbb::parallel_for(size_t{0}, count, step, [&](size_t first) { sample_from(first, step); });
  });
  drop_gap(draws, contexts.size);
  check_draws(draws, paths, contexts.size.horizon, contexts.first_index);
  return draws;
}

std::vector<float> log_density(PluginInstance& head, const LogDensity& request, Cycles cycles) {
  const WindowsView windows(request.contexts, cycles, 0, request.contexts.count());
  std::vector<float> densities(request.contexts.count(), unwritten);
  head.check(
      extension_of<hb_log_density>(head.plugin(), HB_LOG_DENSITY)
          ->first_step(head.self(), windows.get(), request.first_values.data(), densities.data()));
  return densities;
}

}  // namespace headbench::host
