/* A plugin declares each option once. The host checks users' values and stores what it resolved. */
#ifndef HEADBENCH_ABI_OPTIONS_H
#define HEADBENCH_ABI_OPTIONS_H

#include <stddef.h>
#include <stdint.h>

enum {
  HB_OPTION_INTEGER = 1,
  HB_OPTION_REAL = 2,
  HB_OPTION_CHOICE = 3,
  HB_OPTION_TEXT = 4,
  HB_OPTION_FILE = 5 /* must be readable; arrives as an absolute path */
};

/* As the default of an integer or a real, it leaves the value to the plugin, and arrives as NaN. */
#define HB_AUTO "auto"

enum {
  /* It has no effect on `fit`, so heads that differ only in such options share one hb_model. */
  HB_OPTION_FOR_SAMPLING = 1
};

typedef struct hb_option {
  size_t size;
  const char* name; /* "name", "plugin" and "sweep" belong to the host */
  uint32_t type;
  const char* default_value; /* as a user would type it; NULL makes the option required */
  const char* help;
  double minimum, maximum; /* inclusive, for integers and reals */
  const char* choices;     /* for a choice: "relu|silu" */
  uint32_t flags;
} hb_option;

/* The value of every option, in the order of declaration. With HB_PLUGIN_OTHER_OPTIONS, the
 * undeclared ones follow as the user typed them. */
typedef struct hb_settings {
  size_t size;
  size_t count;
  const char* const* names;
  const char* const* texts;
  const double* numbers; /* an integer's or a real's value, a choice's position, otherwise 0 */
} hb_settings;

#endif
