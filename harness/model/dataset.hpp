// Series, and the windows that are cut from them.
#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "headbench/region.hpp"

namespace headbench {

template <class Value>
struct Table {
  std::vector<Value> target;
  std::vector<std::vector<Value>> covariates;  // the past-only ones, then those known ahead
  size_t past_count = 0;
  std::vector<uint32_t> clock;  // as in hb_windows; empty without a season or a stride

  size_t rows() const { return target.size(); }
  size_t known_count() const { return covariates.size() - past_count; }
};

struct WindowSize {
  size_t context, horizon;
  size_t gap = 0;  // steps between the two, which heads forecast and nobody scores

  size_t lead() const { return context + gap; }
  size_t drawn() const { return gap + horizon; }
  size_t length() const { return lead() + horizon; }
  bool operator==(const WindowSize&) const = default;
};

// Rows of a table: training from `begin`, then validation, then test up to `end`.
struct SeriesRows {
  size_t begin, validation, test, end;
};

// Lengths are in steps; a season or a week of 0 is unknown.
struct Calendar {
  std::string frequency;
  size_t season = 0, week = 0, gap = 0, stride = 1;
  size_t windows = 0;  // this and the next as in hb_calendar
  bool is_anchored = false;
};

struct Dataset {
  Table<double> table;
  std::vector<SeriesRows> series;
  std::vector<std::string> covariates;  // in the table's order
  Calendar calendar;
  bool has_truth = false;
  std::vector<Region> regions;
  std::vector<std::string> slices;
  std::map<size_t, std::string> names;  // by series, where it has one
  std::map<size_t, std::string> times;  // by row: the ends of each split, and a forecast's rows
  // For figures, as in hb_series. Each series' times are none, or those of its last rows.
  std::vector<std::vector<double>> series_times;
  bool is_dated = false;
  std::string variable;
  std::map<size_t, size_t> lines;  // in the dataset's file, by row: of each series' extreme values
  // Whether empty rows stand before each series, so that a window may lack any of its values.
  bool is_padded = false;
};

// Between the data's units and the float32 values that heads see.
struct Scale {
  double mean = 0, deviation = 1;

  float apply(double value) const { return static_cast<float>((value - mean) / deviation); }
  double undo(float value) const { return mean + deviation * value; }
  // For values that users see: what zero became is zero again.
  double restore(float value) const { return value == apply(0) ? 0 : undo(value); }
};

// As in hb_windows.
struct SeriesScales {
  std::vector<uint64_t> starts;
  std::vector<double> means, deviations;

  void add(size_t start, Scale scale) {
    starts.push_back(start);
    means.push_back(scale.mean);
    deviations.push_back(scale.deviation);
  }
};

struct Bounds {
  double lower = -HUGE_VAL, upper = HUGE_VAL;
};

// What heads learn from: a scaled table from which the test period is wiped.
struct Training {
  Table<float> table;
  WindowSize size{};
  Calendar calendar;
  std::vector<uint64_t> train, validation, all;  // each window's first row, as in hb_training
  SeriesScales scales;
  Bounds bounds;
};

// Windows one after another, with NaN for all that lies in the future and is not known ahead.
template <class Value>
struct Contexts {
  Table<Value> table;
  WindowSize size{};
  uint64_t first_index = 0;
  SeriesScales scales = {};

  size_t count() const { return table.rows() / size.length(); }
};

// Scaled futures, as contexts x draws x horizon.
struct Draws {
  size_t per_context = 0, horizon = 0;
  std::vector<float> values;

  std::span<const float> of(size_t context) const {
    return std::span(values).subspan(context * per_context * horizon, per_context * horizon);
  }
  bool operator==(const Draws&) const = default;
};

}  // namespace headbench
