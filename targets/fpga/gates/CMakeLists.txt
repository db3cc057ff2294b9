if(NOT TARGET jali_verilated)
  return()
endif()

add_library(gates_main OBJECT EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(gates_main PUBLIC jali::runtime PRIVATE jali_warnings)

# gates_simulator(NAME CLASS) builds main.cpp around a class that Verilator has generated.
function(gates_simulator name class)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT [[
#include <@class@.h>

#include "targets/fpga/gates/netlist_device.hpp"

std::unique_ptr<jali::Device> jali::make_netlist() {
  return std::make_unique<NetlistDevice<VerilatedContext, @class@>>();
}
]] @ONLY)
  add_executable(${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE gates_main jali_verilated)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/netlist)
endfunction()

# netlist.py writes sources.f. verilate() will not do, as it runs when CMake does, before there is a
# netlist. The runs are short, so an optimising compiler would cost more time than it saved.
set(sources ${PROJECT_BINARY_DIR}/netlist/sources.f)
set(objects ${PROJECT_BINARY_DIR}/netlist/verilated)
add_custom_command(
  OUTPUT ${objects}/Vnetlist.h ${objects}/Vnetlist__ALL.a
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${objects}
  COMMAND ${CMAKE_COMMAND} -E env VERILATOR_ROOT=${VERILATOR_ROOT} ${VERILATOR_BIN} --cc
          -Wno-fatal -Wno-lint -Wno-style -Wno-UNOPTFLAT --no-timing -DSYNTHESIS
          --top-module jali_top --prefix Vnetlist --Mdir ${objects} -f ${sources}
  COMMAND make -C ${objects} -f Vnetlist.mk CXX=${CMAKE_CXX_COMPILER} OPT_FAST=-O0 Vnetlist__ALL.a
  DEPENDS ${sources}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  USES_TERMINAL VERBATIM)
gates_simulator(simulate_netlist Vnetlist)
target_sources(simulate_netlist PRIVATE ${objects}/Vnetlist.h)
target_include_directories(simulate_netlist PRIVATE ${objects})
target_link_libraries(simulate_netlist PRIVATE ${objects}/Vnetlist__ALL.a jali_verilated)
set_target_properties(simulate_netlist PROPERTIES EXCLUDE_FROM_ALL ON)

# Synthesis is too slow for the tests, so the RTL stands in to keep the simulator working.
if(BUILD_TESTING)
  gates_simulator(simulate_stand_in Vbare_standard)
  add_test(NAME "gates: the netlist's simulator passes the RTL" COMMAND simulate_stand_in)
endif()
