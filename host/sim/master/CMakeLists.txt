# Only the SystemC platform uses the ring, so a build without it spares the Verilation.
if(NOT (JALI_SOC AND TARGET jali_verilated))
  jali_library(master SOURCES memory.cpp ring_missing.cpp top.cpp LIBRARIES jali::ring fmt::fmt)
  return()
endif()

add_library(jali_verilated_ring STATIC)
file(STRINGS ${JALI_RTL_FOLDER}/jali_master.f sources REGEX jali_ring)
list(PREPEND sources builds/standard/jali_build_pkg.sv pkg/jali_isa_pkg.sv)
list(TRANSFORM sources PREPEND ${JALI_RTL_FOLDER}/)
verilate(jali_verilated_ring SOURCES ${sources} TOP_MODULE jali_ring PREFIX Vjali_ring
         OPT_FAST -O2 OPT_SLOW -O0 VERILATOR_ARGS --assert -O3 --x-assign fast)

# Verilator's own library is in the core's.
get_target_property(sources jali_verilated_ring SOURCES)
list(FILTER sources EXCLUDE REGEX "/verilated[a-z_]*\\.cpp$")
set_target_properties(jali_verilated_ring PROPERTIES SOURCES "${sources}" SYSTEM ON EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(jali_verilated_ring PRIVATE jali_verilated)

jali_library(master SOURCES memory.cpp ring_rtl.cpp top.cpp LIBRARIES jali::ring fmt::fmt)
target_link_libraries(jali_master PRIVATE jali_verilated_ring)

# Never built: it gives the linter a command for the stand-in.
add_library(jali_ring_missing OBJECT EXCLUDE_FROM_ALL ring_missing.cpp)
target_link_libraries(jali_ring_missing PRIVATE jali::ring)
