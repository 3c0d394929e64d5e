/* A head learns from whole windows, then draws futures for contexts. It works on values that the
 * host has scaled to mean 0 and deviation 1 on the training data. */
#ifndef HEADBENCH_ABI_HEAD_H
#define HEADBENCH_ABI_HEAD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Window i is the context + horizon rows from starts[i] of each column. Windows may overlap.
 * Where a dataset leaves a gap before the steps that are scored, `horizon` includes it. */
typedef struct hb_windows {
  size_t size;
  size_t count;
  size_t context, horizon;
  const uint64_t* starts;
  const float* values;
  size_t past_count, known_count;
  const float* const* past;  /* covariates that are known up to the end of the context */
  const float* const* known; /* covariates that are known through the horizon */
  /* A column of local time in steps: clock % season is a row's place in the season, and likewise
   * for the week. Either length is 0 where unknown; without a season the column may be NULL. */
  const uint32_t* clock;
  size_t season, week;
  /* Series i has the rows from series_starts[i] on, and in the data's units a value of it is
   * means[i] + deviations[i] * value. In sampling, each window counts as a series. */
  size_t series_count;
  const uint64_t* series_starts;
  const double *means, *deviations;
  /* In the data's units, bounds that nothing before the test crosses: zero, or an extreme that
   * recurs. Infinite where there is none. */
  double lower, upper;
} hb_windows;

/* The windows stay valid until the head is destroyed. */
typedef struct hb_training {
  size_t size;
  const hb_windows* train;
  const hb_windows* validation;
  size_t season; /* steps in a cycle, or 0 */
  uint64_t seed;
  /* NULL, or the windows of both periods together, on which to train once validation has settled
   * how: for a real forecast, and where the dataset asks for it. */
  const hb_windows* all;
} hb_training;

typedef struct hb_sampling {
  size_t size;
  const hb_windows* contexts; /* in the horizon, values and past covariates are NaN */
  uint64_t first_index;       /* context i is number first_index + i of the whole run */
  size_t draws;
  uint64_t seed;
  float* out; /* contexts x draws x horizon, to be filled with independent draws */
} hb_sampling;

enum {
  /* `sample` may run on several threads at once. */
  HB_HEAD_CONCURRENT = 1,
  /* A context's draws depend on its number and the seed, not on the others in the call. */
  HB_HEAD_BATCH_INVARIANT = 2,
  /* It takes NaN for a missing value or covariate, and for the rows before a series' first. Each
   * context has some value, as has each training horizon. Other heads get them filled in. */
  HB_HEAD_TAKES_MISSING = 4
};

typedef struct hb_head {
  size_t size;
  uint32_t flags;
  bool (*fit)(void* self, const hb_training* training); /* called once, before `sample` */
  bool (*sample)(void* self, const hb_sampling* sampling);
} hb_head;

/* For heads with a density. Called after all sampling, as it reveals a future value. */
#define HB_LOG_DENSITY "log-density/1"
typedef struct hb_log_density {
  size_t size;
  /* out[i] is the log density of first_values[i] as the first step after context i. */
  bool (*first_step)(void* self, const hb_windows* contexts, const float* first_values, float* out);
} hb_log_density;

/* For heads that draw by denoising. */
#define HB_TRACE "trace/1"
typedef struct hb_trace {
  size_t size;
  /* Like `sample`, but `out` is contexts x draws x stages x horizon. The two or more stages are
   * evenly spaced, from pure noise to the very draws that `sample` gives. */
  bool (*sample)(void* self, const hb_sampling* sampling, size_t stages);
} hb_trace;

enum {
  /* `restore` needs the windows that `fit` had, so the host keeps them. Otherwise it gets windows
   * of the same sizes, with a count of 0. */
  HB_MODEL_KEEPS_WINDOWS = 1
};

/* For heads that can be kept once they are trained. */
#define HB_MODEL "model/1"
typedef struct hb_model {
  size_t size;
  uint32_t flags;
  /* Gives all that `fit` has learnt, as data. The bytes stay valid until the next call. */
  bool (*save)(void* self, const void** bytes, size_t* count);
  /* Called in place of `fit`, perhaps with other options for sampling, and perhaps on a later build
   * of the plugin. The head must then draw the same bits as after `fit`. */
  bool (*restore)(void* self, const hb_training* training, const void* bytes, size_t count);
} hb_model;

#endif
