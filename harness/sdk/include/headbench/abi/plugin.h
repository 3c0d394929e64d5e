/* The entry point of a headbench plugin. This header brings in the whole ABI, in plain C11.
 *
 * Rules for all of it:
 * - A struct leads with its size, is passed by pointer and grows only at its end. The host takes a
 *   field that a plugin's struct is too short for as zero.
 * - Memory stays with the side that made it. An argument is valid during the call alone, unless its
 *   declaration says otherwise. No exception crosses the boundary.
 * - A call that fails gives its reason to hb_host.fail, then returns false or NULL.
 */
#ifndef HEADBENCH_ABI_PLUGIN_H
#define HEADBENCH_ABI_PLUGIN_H

#include "dataset.h"
#include "head.h"
#include "host.h"
#include "options.h"

#define HB_ABI_VERSION 1

enum {
  /* Options that the plugin does not declare are passed to it instead of being refused. */
  HB_PLUGIN_OTHER_OPTIONS = 1
};

/* Lives, with all that it points to, as long as the process. */
typedef struct hb_plugin {
  uint32_t abi_version; /* HB_ABI_VERSION */
  uint32_t flags;       /* HB_PLUGIN_* */
  size_t size;
  const char* name;    /* what users type after --head or --dataset */
  const char* summary; /* one line for `headbench list` */
  const hb_option* const* options;
  size_t option_count;

  /* Makes the instance that the other calls get as `self`. `host` outlives it. */
  void* (*create)(const hb_host* host, const hb_settings* settings);
  void (*destroy)(void* self);

  /* Exactly one of the two is set. */
  const hb_head* head;
  const hb_dataset* dataset;

  /* The table of an optional ability, such as HB_TRUTH, or NULL. May itself be NULL. */
  const void* (*extension)(const char* id);

  /* May be NULL. Called before anything is trained, perhaps in another process than `create`. It
   * fails if the settings do not go together, and names further inputs with hb_host.input. */
  bool (*check)(const hb_host* host, const hb_settings* settings);
} hb_plugin;

#ifdef __cplusplus
extern "C" {
#endif

/* The one symbol that a plugin exports. */
__attribute__((visibility("default"))) const hb_plugin* headbench_plugin(void);

#ifdef __cplusplus
}
#endif

#endif
