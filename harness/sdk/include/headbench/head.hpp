// HEADBENCH_HEAD(Class) exports a class that has, beside what plugin.hpp asks for:
//   void fit(const Host&, const hb_training&);
//   void sample(const Host&, const hb_sampling&) const;
// and optionally:
//   static constexpr uint32_t flags;  // HB_HEAD_*
//   void log_density(const hb_windows&, const float* first_values, float* out) const;
//   void trace(const Host&, const hb_sampling&, size_t stages) const;
#pragma once

#include <span>
#include <string_view>

#include "headbench/plugin.hpp"

namespace headbench {

inline std::span<const float> context_of(const hb_windows& windows, size_t window) {
  return {windows.values + windows.starts[window], windows.context};
}

inline std::span<const float> future_of(const hb_windows& windows, size_t window) {
  return {windows.values + windows.starts[window] + windows.context, windows.horizon};
}

// The windows that a head's final fit should use.
inline const hb_windows& final_windows(const hb_training& training) {
  return training.all ? *training.all : *training.train;
}

namespace detail {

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
