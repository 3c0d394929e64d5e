/* Independent readings, uniform from 0 to 6. */
#include <stdlib.h>
#include <string.h>

#include "uniform.h"

enum { rows = 5000 };

static void* create(const hb_host* host, const hb_settings* settings) {
  (void)host;
  (void)settings;
  return calloc(rows, sizeof(double));
}

static bool load(void* self, const hb_request* request, const hb_sink* sink) {
  double* values = self;
  for (size_t row = 0; row < rows; ++row) values[row] = 6 * uniform(request->seed, UINT64_MAX, row);
  const hb_series series = {.size = sizeof series,
                            .length = rows,
                            .values = values,
                            .validation_start = 3500,
                            .test_start = 4000};
  sink->series(sink, &series);
  sink->region(sink, "low", 0, 3);
  sink->slice(sink, "after_low");
  return true;
}

static bool in_slice(void* self, size_t slice, const double* context, size_t length) {
  (void)self;
  return slice == 0 && context[length - 1] < 3;
}

static bool draw(void* self, const hb_restart* restart) {
  (void)self;
  for (size_t i = 0; i < restart->draws * restart->horizon; ++i) {
    restart->out[i] = 6 * uniform(restart->seed, restart->index, i);
  }
  return true;
}

static const void* extension(const char* id) {
  static const hb_truth truth = {sizeof truth, draw};
  return strcmp(id, HB_TRUTH) == 0 ? &truth : NULL;
}

const hb_plugin* headbench_plugin(void) {
  static const hb_dataset dataset = {
      .size = sizeof dataset, .data_version = 1, .load = load, .in_slice = in_slice};
  static const hb_plugin plugin = {.abi_version = HB_ABI_VERSION,
                                   .size = sizeof plugin,
                                   .name = "first-dataset",
                                   .create = create,
                                   .destroy = free,
                                   .dataset = &dataset,
                                   .extension = extension};
  return &plugin;
}
