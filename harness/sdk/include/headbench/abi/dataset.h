/* A dataset hands over series in the data's own units. The host cuts and scales the windows. */
#ifndef HEADBENCH_ABI_DATASET_H
#define HEADBENCH_ABI_DATASET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Evenly spaced rows, oldest first; NaN marks a missing value. Rows before validation_start are for
 * training, and rows from test_start for testing. A window belongs to the split that holds its
 * whole horizon. */
typedef struct hb_series hb_series;
struct hb_series {
  size_t size;
  size_t length;
  const double* values;
  size_t validation_start, test_start;
  const double* const* past;  /* a column for each past-only covariate, in order of declaration */
  const double* const* known; /* likewise for those known ahead */

  /* The rest may be NULL. */
  const uint32_t* clock; /* each row's, as in hb_windows; without it, the row's number */
  const char* name;
  /* A row's time as users write it, valid until the next call. */
  const char* (*time_of)(const hb_series* series, size_t row);
  void* data;            /* the dataset's own */
  const uint32_t* lines; /* each row's line in the dataset's file, for messages */
  /* For figures: what the values are, and each row's time. That is a count, or with `is_dated` the
   * seconds since 1970 on the local clock. */
  const char* variable;
  const double* times;
  bool is_dated;
};

/* How rows stand in time, and where windows are cut. Zero or NULL leaves a field out. */
typedef struct hb_calendar {
  size_t size;
  const char* frequency; /* such as "15 minutes" */
  size_t week;           /* steps in a week, where that is longer than the season */
  size_t gap;            /* steps between a context and the horizon that is scored */
  size_t stride;         /* such a horizon starts where the clock is a multiple of this */
  /* The test part is this many horizons, back to back. All are scored, and heads train at last on
   * all that precedes them. */
  size_t windows;
  /* Whether a row's place in the season and the week follows from its time alone, and not from
   * where its series begins. */
  bool is_anchored;
} hb_calendar;

/* The run's sizes. A simulator makes `contexts` test series of context + horizon rows. */
typedef struct hb_request {
  size_t size;
  size_t context, horizon, contexts;
  uint64_t seed;
  size_t max_values; /* the host refuses more, over all series and columns; better to fail early */
  /* Asks for series that run gap + horizon rows past their last value, and whose test part is that
   * horizon alone. A dataset that cannot give them ignores this. */
  bool forecast;
} hb_request;

/* Copies what it is given. Call it from one thread, and declare covariates before any series. */
typedef struct hb_sink hb_sink;
struct hb_sink {
  size_t size;
  void* data; /* the host's own */
  void (*series)(const hb_sink* sink, const hb_series* series);
  void (*covariate)(const hb_sink* sink, const char* name, bool known_ahead);
  void (*season)(const hb_sink* sink, size_t steps);
  /* Values with lower <= value < upper; their share is scored as share_NAME. */
  void (*region)(const hb_sink* sink, const char* name, double lower, double upper);
  /* A subset of the contexts, scored on its own; `in_slice` picks its members. */
  void (*slice)(const hb_sink* sink, const char* name);
  void (*calendar)(const hb_sink* sink, const hb_calendar* calendar);
};

typedef struct hb_dataset {
  size_t size;
  uint32_t data_version; /* raise it when the same options and seed give other data */
  bool (*load)(void* self, const hb_request* request, const hb_sink* sink);
  /* Slices count from 0 in order of declaration. May be NULL where there are none. */
  bool (*in_slice)(void* self, size_t slice, const double* context, size_t length);
  size_t context, horizon, contexts; /* used where the user sets none; 0 for the host's default */
} hb_dataset;

typedef struct hb_restart {
  size_t size;
  const hb_series* window; /* context + horizon rows, with NaN for all that a head cannot see */
  size_t context, horizon;
  uint64_t index; /* the context's number in the run */
  size_t draws;
  uint64_t seed;
  double* out; /* draws x horizon */
} hb_restart;

/* For simulators: independent draws from the law of the future given what a head can see. */
#define HB_TRUTH "truth/1"
typedef struct hb_truth {
  size_t size;
  bool (*draw)(void* self, const hb_restart* restart); /* runs on several threads at once */
  /* If set, it is called in place of `draw`, from one thread, for consecutive contexts that have
   * the same sizes and seed. */
  bool (*draw_batch)(void* self, const hb_restart* const* restarts, size_t count);
} hb_truth;

#endif
