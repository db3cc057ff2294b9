# The model as a library that count.py can load.
add_library(jali_bench_board MODULE EXCLUDE_FROM_ALL board.c)
target_link_libraries(jali_bench_board PRIVATE jali::simulation jali_warnings)
