#include "harness/host/service.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <cfenv>
#include <limits>

#include "harness/host/dataset_service.hpp"
#include "harness/host/failure.hpp"
#include "harness/host/library.hpp"
#include "harness/host/processor_time.hpp"

namespace headbench::host {
namespace {

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

bool float_mode_is_default() {
  volatile float tiny = std::numeric_limits<float>::denorm_min();
  return std::fegetround() == FE_TONEAREST && tiny + tiny != 0;
}

Usage usage() {
  rusage used{};
  getrusage(RUSAGE_SELF, &used);
  return {processor_seconds(getpid()), static_cast<uint64_t>(used.ru_maxrss) * 1024,
          !float_mode_is_default()};
}

}  // namespace

Result Service::run(Request& request) {
  return std::visit(
      Overloaded{[](const SetThreads&) -> Result { return {}; },
                 [](const Inspect& asked) -> Result { return inspect(asked.path); },
                 [&](Create& asked) -> Result {
                   settings_ = asked.settings;
                   std::erase_if(asked.settings, [](const Setting& setting) {
                     return setting.name == covariates_option().name;
                   });
                   instance_ = std::make_unique<PluginInstance>(asked, notify_);
                   return {};
                 },
                 [&](const Load& asked) -> Result { return load(*instance_, asked); },
                 [&](const FindSlices& asked) -> Result { return find_slices(*instance_, asked); },
                 [&](const DrawTruth& asked) -> Result { return draw_truth(*instance_, asked); },
                 [&](Fit& asked) -> Result {
                   covariates_ = CovariateChoice(settings_, asked.covariates);
                   covariates_.apply(asked.table);
                   training_ = std::make_unique<TrainingWindows>(std::move(asked));
                   return fit(*instance_, *training_);
                 },
                 [&](Sample& asked) -> Result {
                   covariates_.apply(asked.contexts.table);
                   return sample(*instance_, asked, training_->cycles);
                 },
                 [&](LogDensity& asked) -> Result {
                   covariates_.apply(asked.contexts.table);
                   return log_density(*instance_, asked, training_->cycles);
                 }},
      request);
}

Reply Service::handle(Request request) {
  try {
    return Answer{run(request), usage()};
  } catch (const PluginFailure& failure) {
    return Failed{failure.status(), failure.what()};
  } catch (const std::bad_alloc&) {
    return Failed{status::out_of_memory, "out of memory"};
  } catch (const std::exception& error) {
    return Failed{status::error, std::string("threw through the ABI: ") + error.what()};
  }
}

}  // namespace headbench::host
