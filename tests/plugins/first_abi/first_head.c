/* Draws uniformly between the lowest and the highest training value. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "uniform.h"

typedef struct {
  const hb_host* host;
  float lowest, highest;
} Head;

static void* create(const hb_host* host, const hb_settings* settings) {
  Head* head = malloc(sizeof *head);
  if (head) *head = (Head){host, (float)settings->numbers[0], (float)-settings->numbers[0]};
  return head;
}

static bool fit(void* self, const hb_training* training) {
  Head* head = self;
  const hb_windows* train = training->train;
  for (size_t window = 0; window < train->count; ++window) {
    head->lowest = fminf(head->lowest, train->values[train->starts[window]]);
    head->highest = fmaxf(head->highest, train->values[train->starts[window]]);
  }
  head->host->record(head->host, "parameters", "2");
  return head->host->progress(head->host, 1);
}

static bool sample(void* self, const hb_sampling* sampling) {
  const Head* head = self;
  const size_t values = sampling->draws * sampling->contexts->horizon;
  for (size_t i = 0; i < sampling->contexts->count * values; ++i) {
    const double place = uniform(sampling->seed, sampling->first_index + i / values, i % values);
    sampling->out[i] = head->lowest + (float)place * (head->highest - head->lowest);
  }
  return true;
}

static bool first_step(void* self, const hb_windows* contexts, const float* values, float* out) {
  const Head* head = self;
  (void)values;
  for (size_t i = 0; i < contexts->count; ++i) out[i] = -logf(head->highest - head->lowest);
  return true;
}

static const void* extension(const char* id) {
  static const hb_log_density density = {sizeof density, first_step};
  return strcmp(id, HB_LOG_DENSITY) == 0 ? &density : NULL;
}

const hb_plugin* headbench_plugin(void) {
  static const hb_option start = {sizeof start, "start", HB_OPTION_REAL, "9", "", 0, 99, NULL};
  static const hb_option* const options[] = {&start};
  static const hb_head head = {sizeof head, HB_HEAD_CONCURRENT | HB_HEAD_BATCH_INVARIANT, fit,
                               sample};
  static const hb_plugin plugin = {.abi_version = HB_ABI_VERSION,
                                   .size = sizeof plugin,
                                   .name = "first-head",
                                   .options = options,
                                   .option_count = 1,
                                   .create = create,
                                   .destroy = free,
                                   .head = &head,
                                   .extension = extension};
  return &plugin;
}
