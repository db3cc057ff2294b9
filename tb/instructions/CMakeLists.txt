# The model as a library that count.py can load.
add_library(jali_bench_board MODULE EXCLUDE_FROM_ALL board.c master.cpp)
target_link_libraries(jali_bench_board PRIVATE jali::master jali::simulation jali_warnings)

# `./dev instructions` compiles this for Arm. Here it only gets a compile command, for the linter.
add_library(jali_bench_guest OBJECT EXCLUDE_FROM_ALL guest.c)
target_link_libraries(jali_bench_guest PRIVATE jali::images)
