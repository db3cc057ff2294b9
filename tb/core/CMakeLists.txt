jali_test(core
  SOURCES arith_test.cpp constant_time_test.cpp control_test.cpp features_test.cpp lock_test.cpp
          lockstep_test.cpp masking_test.cpp ports_test.cpp set_one_test.cpp stall_test.cpp wipe_test.cpp
  LIBRARIES jali::reference jali::runtime)

find_package(verilator REQUIRED HINTS $ENV{VERILATOR_ROOT})
add_library(jali_lane STATIC)
verilate(jali_lane SOURCES jali_lane_bench.sv TOP_MODULE jali_lane_bench PREFIX Vjali_lane_bench
         OPT_FAST -O2 OPT_SLOW -O0 OPT_GLOBAL -O1
         VERILATOR_ARGS ${JALI_VERILATOR_ARGUMENTS} -Wno-lint -Wno-style)
set_target_properties(jali_lane PROPERTIES SYSTEM ON EXPORT_COMPILE_COMMANDS OFF)
# Verilator's own library comes once, from jali_verilated.
get_target_property(lane_sources jali_lane SOURCES)
list(FILTER lane_sources INCLUDE REGEX "Vjali_lane_bench")
set_target_properties(jali_lane PROPERTIES SOURCES "${lane_sources}")
target_link_libraries(jali_lane INTERFACE $<LINK_ONLY:jali_verilated>)
jali_test(lane SOURCES lane_test.cpp LIBRARIES jali_lane jali::reference jali::runtime)
set_source_files_properties(lane_test.cpp PROPERTIES COMPILE_OPTIONS -O1)
