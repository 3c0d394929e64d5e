#include "student_t.hpp"

HEADBENCH_DISTRIBUTION(headbench::heads::StudentT)
