#include <tbb/parallel_for.h>

#include "harness/common/hash.hpp"
#include "harness/worker/child/plugin_draws.hpp"
#include "harness/worker/child/service.hpp"

namespace headbench::worker {
namespace {

// Fixed, so that a head whose draws depend on batching still does not depend on the thread count.
constexpr size_t paths_per_concurrent_call = 3200;

// Runs `call`, and fails the head if the table differs afterwards.
void lend(const Table<float>& table, const auto& call) {
  const auto checksum = [&] {
    uint64_t hash = hash_of(table.target, hash_of(table.clock));
    for (const auto& column : table.covariates) hash = hash_of(column, hash);
    return hash;
  };
  const uint64_t before = checksum();
  call();
  if (checksum() != before) {
    throw PluginFailure(Failure::Kind::wrote_input,
                        "wrote into the windows it was given; copy them first");
  }
}

}  // namespace

WindowsView::WindowsView(const Fit& fit, const Table<float>& table, const SeriesScales& scales,
                         std::span<const uint64_t> starts) {
  for (size_t i = 0; i < table.covariates.size(); ++i) {
    if (fit.covariates_seen[i])
      (i < table.past_count ? past_ : known_).push_back(table.covariates[i].data());
  }
  const Training& training = *fit.training;
  windows_ = {.size = sizeof(hb_windows),
              .count = starts.size(),
              .context = training.size.context,
              .horizon = training.size.drawn(),
              .starts = starts.data(),
              .values = table.target.data(),
              .past_count = past_.size(),
              .known_count = known_.size(),
              .past = past_.data(),
              .known = known_.data(),
              .clock = table.clock.data(),
              .season = training.calendar.season,
              .week = training.calendar.week,
              .series_count = scales.starts.size(),
              .series_starts = scales.starts.data(),
              .means = scales.means.data(),
              .deviations = scales.deviations.data(),
              .lower = training.bounds.lower,
              .upper = training.bounds.upper};
}

HeadService::HeadService(Fit request)
    : fit_(std::move(request)),
      train_(fit_, fit_.training->table, fit_.training->scales, fit_.training->train),
      validation_(fit_, fit_.training->table, fit_.training->scales, fit_.training->validation),
      all_(fit_, fit_.training->table, fit_.training->scales, fit_.training->all),
      training_{sizeof(hb_training),
                train_.get(),
                validation_.get(),
                fit_.training->calendar.season,
                fit_.seed,
                fit_.training->all.empty() || fit_.spares_validation ? nullptr : all_.get()} {}

Facts HeadService::fit(Instance& head) const {
  const Library& library = head.library();
  lend(fit_.training->table, [&] {
    head.require(fit_.saved ? library.model.restore(head.self(), &training_, fit_.saved->data(),
                                                    fit_.saved->size())
                            : library.head.fit(head.self(), &training_));
  });
  return head.facts();
}

std::string HeadService::save(Instance& head) {
  const void* bytes = nullptr;
  size_t count = 0;
  head.require(head.library().model.save(head.self(), &bytes, &count));
  return std::string(std::string_view(static_cast<const char*>(bytes), count));
}

Draws HeadService::sample(Instance& head, const Sample& request) const {
  const Library& library = head.library();
  const Contexts<float>& contexts = request.contexts;
  const std::vector<uint64_t>& starts = contexts.scales.starts;
  const size_t paths = request.draws * request.stages;
  const size_t values_per_context = paths * contexts.size.drawn();
  std::vector<float> values(starts.size() * values_per_context, unwritten);
  const auto sample_from = [&](size_t first, size_t most) {
    const WindowsView windows(fit_, contexts.table, contexts.scales,
                              {&starts[first], std::min(most, starts.size() - first)});
    const hb_sampling sampling{
        sizeof(hb_sampling), windows.get(), contexts.first_index + first,
        request.draws,       request.seed,  &values[first * values_per_context]};
    head.require(request.stages == 1
                     ? library.head.sample(head.self(), &sampling)
                     : library.trace.sample(head.self(), &sampling, request.stages));
  };
  lend(contexts.table, [&] {
    if (!(library.head.flags & HB_HEAD_CONCURRENT)) return sample_from(0, starts.size());
    const size_t step = std::max<size_t>(1, paths_per_concurrent_call / request.draws);
    tbb::parallel_for(size_t{0}, starts.size(), step,
                      [&](size_t first) { sample_from(first, step); });
  });
  return accept_draws(std::move(values), paths, contexts.size, contexts.first_index);
}

std::vector<float> HeadService::log_density(Instance& head, const LogDensity& request) const {
  const std::vector<uint64_t>& starts = request.contexts.scales.starts;
  const WindowsView windows(fit_, request.contexts.table, request.contexts.scales, starts);
  std::vector<float> densities(starts.size(), unwritten);
  head.require(head.library().density.first_step(head.self(), windows.get(),
                                                 request.first_values.data(), densities.data()));
  for (size_t i = 0; i < densities.size(); ++i) {
    if (!std::isnan(densities[i])) continue;
    throw PluginFailure(Failure::Kind::bad_output,
                        fmt::format("the log density is {} at context {}",
                                    describe_bad(densities[i]), request.contexts.first_index + i));
  }
  return densities;
}

}  // namespace headbench::worker
