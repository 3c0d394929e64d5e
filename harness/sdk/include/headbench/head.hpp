// HEADBENCH_HEAD(Class) exports a class that has, beside what plugin.hpp asks for:
//   void fit(const Host&, const hb_training&);
//   void sample(const Host&, const hb_sampling&) const;
// and optionally:
//   static constexpr uint32_t flags;  // HB_HEAD_*
//   void log_density(const hb_windows&, const float* first_values, float* out) const;
//   void trace(const Host&, const hb_sampling&, size_t stages) const;
// To be kept once it is trained, it has either of:
//   void save(const Host&, ModelWriter&) const;  // and
//   void restore(const Host&, const hb_training&, ModelReader&);
//   static constexpr bool restores_by_fit = true;  // if `fit` is quick
// With the first, `static constexpr bool keeps_windows = true` is HB_MODEL_KEEPS_WINDOWS.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>

#include "headbench/plugin.hpp"
#include "headbench/saving.hpp"

namespace headbench {

inline std::span<const float> context_of(const hb_windows& windows, size_t window) {
  return {windows.values + windows.starts[window], windows.context};
}

inline std::span<const float> future_of(const hb_windows& windows, size_t window) {
  return {windows.values + windows.starts[window] + windows.context, windows.horizon};
}

// Between a series' own units and the values that heads see.
struct Units {
  double mean = 0, deviation = 1;
  // Scaled as the host scales, so that a draw on a bound ties with the data's values there.
  float lower = -INFINITY, upper = INFINITY;
};

inline size_t series_of(const hb_windows& windows, size_t window) {
  const std::span starts(windows.series_starts, windows.series_count);
  return std::ranges::upper_bound(starts, windows.starts[window]) - starts.begin() - 1;
}

inline Units units_of(const hb_windows& windows, size_t window) {
  if (windows.series_count == 0) return {};
  const size_t series = series_of(windows, window);
  const double mean = windows.means[series], deviation = windows.deviations[series];
  return {mean, deviation, static_cast<float>((windows.lower - mean) / deviation),
          static_cast<float>((windows.upper - mean) / deviation)};
}

// The same without a bound that the window's own context crosses.
inline Units units_in_context(const hb_windows& windows, size_t window) {
  Units units = units_of(windows, window);
  for (const float value : context_of(windows, window)) {
    if (value < units.lower) units.lower = -INFINITY;
    if (value > units.upper) units.upper = INFINITY;
  }
  return units;
}

// The windows that a head's final fit should use.
inline const hb_windows& final_windows(const hb_training& training) {
  return training.all ? *training.all : *training.train;
}

namespace detail {

template <class Head>
concept RestoresByFit = Head::restores_by_fit;

template <class Head>
concept Saves =
    requires(Head head, const Host& host, ModelWriter& writer) { head.save(host, writer); };

template <class Head>
bool save(void* self, const void** bytes, size_t* count) {
  return call<Head>(self, [&]([[maybe_unused]] auto& head, [[maybe_unused]] const Host& host) {
    ModelWriter writer;
    if constexpr (Saves<Head>) head.save(host, writer);
    const std::string& saved = static_cast<Instance<Head>*>(self)->saved = std::move(writer.bytes);
    *bytes = saved.data();
    *count = saved.size();
  });
}

template <class Head>
bool restore(void* self, const hb_training* training, const void* bytes, size_t count) {
  return call<Head>(self, [&](auto& head, const Host& host) {
    ModelReader reader({static_cast<const char*>(bytes), count});
    if constexpr (Saves<Head>) {
      head.restore(host, *training, reader);
    } else {
      head.fit(host, *training);
    }
    ModelReader::require(reader.is_done());
  });
}

template <class Head>
const void* head_extension([[maybe_unused]] const char* id) {
  if constexpr (requires { &Head::log_density; }) {
    static const hb_log_density table{
        sizeof(hb_log_density),
        [](void* self, const hb_windows* contexts, const float* values, float* out) {
          return call<Head>(
              self, [&](Head& head, const Host&) { head.log_density(*contexts, values, out); });
        }};
    if (std::string_view(id) == HB_LOG_DENSITY) return &table;
  }
  if constexpr (requires { &Head::trace; }) {
    static const hb_trace table{
        sizeof(hb_trace), [](void* self, const hb_sampling* sampling, size_t stages) {
          return call<Head>(
              self, [&](Head& head, const Host& host) { head.trace(host, *sampling, stages); });
        }};
    if (std::string_view(id) == HB_TRACE) return &table;
  }
  if constexpr (Saves<Head> || RestoresByFit<Head>) {
    constexpr bool keeps_windows =
        RestoresByFit<Head> || requires { requires Head::keeps_windows; };
    static const hb_model table{sizeof(hb_model),
                                keeps_windows ? uint32_t{HB_MODEL_KEEPS_WINDOWS} : 0, save<Head>,
                                restore<Head>};
    if (std::string_view(id) == HB_MODEL) return &table;
  }
  return nullptr;
}

template <class Head>
constexpr uint32_t head_flags() {
  if constexpr (requires { Head::flags; }) return Head::flags;
  return 0;
}

template <class Head>
const hb_plugin* export_head() {
  static const hb_head table{.size = sizeof(hb_head),
                             .flags = head_flags<Head>(),
                             .fit =
                                 [](void* self, const hb_training* training) {
                                   return call<Head>(self, [&](Head& head, const Host& host) {
                                     head.fit(host, *training);
                                   });
                                 },
                             .sample =
                                 [](void* self, const hb_sampling* sampling) {
                                   return call<Head>(self, [&](Head& head, const Host& host) {
                                     head.sample(host, *sampling);
                                   });
                                 }};
  static const hb_plugin plugin = describe<Head>(&table, nullptr, head_extension<Head>);
  return &plugin;
}

}  // namespace detail
}  // namespace headbench

#define HEADBENCH_HEAD(...)                                 \
  extern "C" const hb_plugin* headbench_plugin() {          \
    return ::headbench::detail::export_head<__VA_ARGS__>(); \
  }
