add_subdirectory(double-well)
add_subdirectory(csv)
