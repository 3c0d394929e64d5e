add_subdirectory(double-well)
