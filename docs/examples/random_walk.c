/* A head in plain C11: a random walk from the last value, with steps taken from training data. */
#include <headbench/abi/plugin.h>
#include <stdlib.h>

typedef struct {
  const hb_windows* train;
} RandomWalk;

/* A linear congruential generator: short, and good enough in its high bits. */
static size_t random_below(uint64_t* state, size_t count) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (size_t)((*state >> 32) * count >> 32);
}

static const float* last_value(const hb_windows* windows, size_t window) {
  return windows->values + windows->starts[window] + windows->context - 1;
}

static void* create(const hb_host* host, const hb_settings* settings) {
  (void)settings;
  RandomWalk* walk = calloc(1, sizeof(RandomWalk));
  if (!walk) host->fail(host, "out of memory");
  return walk;
}

static bool fit(void* self, const hb_training* training) {
  ((RandomWalk*)self)->train = training->train;
  return true;
}

static bool sample(void* self, const hb_sampling* sampling) {
  const hb_windows* train = ((const RandomWalk*)self)->train;
  float* out = sampling->out;
  for (size_t context = 0; context < sampling->contexts->count; ++context) {
    uint64_t state = sampling->seed ^ (sampling->first_index + context) * 0x9e3779b97f4a7c15U;
    for (size_t draw = 0; draw < sampling->draws; ++draw) {
      float value = *last_value(sampling->contexts, context);
      for (size_t step = 0; step < train->horizon; ++step) {
        const float* pair = last_value(train, random_below(&state, train->count));
        value += pair[1] - pair[0];
        *out++ = value;
      }
    }
  }
  return true;
}

const hb_plugin* headbench_plugin(void) {
  static const hb_head head = {.size = sizeof(hb_head),
                               .flags = HB_HEAD_CONCURRENT | HB_HEAD_BATCH_INVARIANT,
                               .fit = fit,
                               .sample = sample};
  static const hb_plugin plugin = {.abi_version = HB_ABI_VERSION,
                                   .size = sizeof(hb_plugin),
                                   .name = "random-walk",
                                   .summary = "the last value, plus resampled training steps",
                                   .create = create,
                                   .destroy = free,
                                   .head = &head};
  return &plugin;
}
