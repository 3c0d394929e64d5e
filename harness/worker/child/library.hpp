// Loads a plugin into this process, for good. Only workers do so.
#pragma once

#include <cstring>

#include "harness/model/plugin.hpp"
#include "headbench/abi/plugin.h"

namespace headbench::worker {

// A plugin's struct may be shorter or longer than ours, since the ABI's structs grow at their ends.
// This is its size in ABI 1 as first released: the offset of the first field added since, if any.
template <class Struct>
inline constexpr size_t first_size = 0;

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression): meant as written
#define HEADBENCH_FIRST_ENDED_WITH(Struct, field) \
  template <>                                     \
  inline constexpr size_t first_size<Struct> = offsetof(Struct, field) + sizeof(Struct::field)

HEADBENCH_FIRST_ENDED_WITH(hb_plugin, extension);
HEADBENCH_FIRST_ENDED_WITH(hb_option, choices);
HEADBENCH_FIRST_ENDED_WITH(hb_head, sample);
HEADBENCH_FIRST_ENDED_WITH(hb_log_density, first_step);
HEADBENCH_FIRST_ENDED_WITH(hb_trace, sample);
HEADBENCH_FIRST_ENDED_WITH(hb_model, restore);
HEADBENCH_FIRST_ENDED_WITH(hb_dataset, contexts);
HEADBENCH_FIRST_ENDED_WITH(hb_series, data);
HEADBENCH_FIRST_ENDED_WITH(hb_calendar, stride);
HEADBENCH_FIRST_ENDED_WITH(hb_truth, draw);
// NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression)
#undef HEADBENCH_FIRST_ENDED_WITH

// A copy with zero in each field that the plugin's struct lacks, and in all for NULL.
template <class Struct>
Struct read_by_size(const Struct* theirs) {
  static_assert(first_size<Struct> > 0);
  Struct ours{};
  if (theirs) std::memcpy(&ours, theirs, std::clamp(theirs->size, first_size<Struct>, sizeof ours));
  return ours;
}

// Copies of a plugin's tables, with zero for all that it lacks.
struct Library {
  hb_plugin plugin;
  hb_head head;
  hb_log_density density;
  hb_trace trace;
  hb_model model;
  hb_dataset dataset;
  hb_truth truth;
};

// All throw PluginFailure unless the file is a well-formed plugin for this ABI.
Library load_library(const std::string& path);
PluginFile inspect(const std::string& path);
PluginOption copy_option(const hb_option* theirs);

}  // namespace headbench::worker
