// HEADBENCH_DATASET(Class) exports a class that has, beside what plugin.hpp asks for:
//   static constexpr uint32_t data_version;
//   void load(const Host&, const hb_request&, const Sink&);
// and optionally:
//   static constexpr DefaultSizes default_sizes;
//   std::vector<Region> regions() const;
//   std::vector<Slice> slices() const;
//   void truth(const hb_restart&) const;
//   void truth_batch(const Host&, std::span<const hb_restart* const>);  // in its place
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "headbench/plugin.hpp"
#include "headbench/region.hpp"

namespace headbench {

struct Slice {
  std::string name;
  std::function<bool(std::span<const double> context)> contains;
};

// See hb_dataset.
struct DefaultSizes {
  size_t context = 0, horizon = 0, contexts = 0;
};

class Sink {
 public:
  explicit Sink(const hb_sink* sink) : sink_(sink) {}

  // See hb_series. Covariates come in the order of their declaration.
  void series(std::span<const double> values, size_t validation_start, size_t test_start,
              std::span<const double* const> past = {},
              std::span<const double* const> known = {}) const {
    const hb_series series{sizeof(hb_series), values.size(), values.data(), validation_start,
                           test_start,        past.data(),   known.data()};
    sink_->series(sink_, &series);
  }

  void series(const hb_series& series) const { sink_->series(sink_, &series); }

  void covariate(const std::string& name, bool known_ahead) const {
    sink_->covariate(sink_, name.c_str(), known_ahead);
  }

  void season(size_t steps) const { sink_->season(sink_, steps); }

  void calendar(const hb_calendar& calendar) const { sink_->calendar(sink_, &calendar); }

 private:
  const hb_sink* sink_;
};

namespace detail {

template <class Dataset>
bool load(void* self, const hb_request* request, const hb_sink* sink) {
  return call<Dataset>(self, [&](Dataset& dataset, const Host& host) {
    dataset.load(host, *request, Sink(sink));
    if constexpr (requires { dataset.regions(); }) {
      for (const Region& region : dataset.regions()) {
        sink->region(sink, region.name.c_str(), region.lower, region.upper);
      }
    }
    if constexpr (requires { dataset.slices(); }) {
      for (const Slice& slice : dataset.slices()) sink->slice(sink, slice.name.c_str());
    }
  });
}

template <class Dataset>
bool in_slice(void* self, size_t slice, const double* context, size_t length) {
  bool inside = false;
  call<Dataset>(self, [&](auto& dataset, const Host&) {
    if constexpr (requires { dataset.slices(); }) {
      inside = dataset.slices().at(slice).contains({context, length});
    }
  });
  return inside;
}

template <class Dataset>
const void* dataset_extension([[maybe_unused]] const char* id) {
  if constexpr (requires { &Dataset::truth; }) {
    static const hb_truth table{sizeof(hb_truth),
                                [](void* self, const hb_restart* restart) {
                                  return call<Dataset>(self, [&](Dataset& dataset, const Host&) {
                                    dataset.truth(*restart);
                                  });
                                },
                                nullptr};
    if (std::string_view(id) == HB_TRUTH) return &table;
  } else if constexpr (requires { &Dataset::truth_batch; }) {
    static const hb_truth table{
        sizeof(hb_truth), nullptr, [](void* self, const hb_restart* const* restarts, size_t count) {
          return call<Dataset>(self, [&](Dataset& dataset, const Host& host) {
            dataset.truth_batch(host, {restarts, count});
          });
        }};
    if (std::string_view(id) == HB_TRUTH) return &table;
  }
  return nullptr;
}

template <class Dataset>
const hb_plugin* export_dataset() {
  DefaultSizes sizes;
  if constexpr (requires { Dataset::default_sizes; }) sizes = Dataset::default_sizes;
  static const hb_dataset table{sizeof(hb_dataset), Dataset::data_version, load<Dataset>,
                                in_slice<Dataset>,  sizes.context,         sizes.horizon,
                                sizes.contexts};
  static const hb_plugin plugin = describe<Dataset>(nullptr, &table, dataset_extension<Dataset>);
  return &plugin;
}

}  // namespace detail
}  // namespace headbench

#define HEADBENCH_DATASET(...)                                 \
  extern "C" const hb_plugin* headbench_plugin() {             \
    return ::headbench::detail::export_dataset<__VA_ARGS__>(); \
  }
