#define CATCH_CONFIG_RUNNER  // asks Catch2 2 for its implementation
#include "catch.hpp"

int main(int count, char** arguments) {
  constexpr int skipped = 77;  // the tests' SKIP_RETURN_CODE
  if (Catch::Session().run(count, arguments) != 0) return 1;
  return headbench::testing::skipped_a_test ? skipped : 0;
}
