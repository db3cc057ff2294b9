# `./dev compatibility`: the same operations through the first release's driver on today's core, and
# through today's driver on that release's RTL.
set(JALI_RELEASE "" CACHE PATH "The first release's sources, with its jali_images built in build/")
if(NOT JALI_RELEASE)
  add_library(release_lint OBJECT EXCLUDE_FROM_ALL operations.cpp present_core.cpp)
  target_link_libraries(release_lint PRIVATE jali::images jali::rtl)
  return()
endif()

add_executable(released_driver EXCLUDE_FROM_ALL operations.cpp present_core.cpp)
target_include_directories(released_driver BEFORE PRIVATE ${JALI_RELEASE}/driver/include)
target_link_libraries(released_driver PRIVATE jali::rtl ${JALI_RELEASE}/build/driver/libjali_images.a
                      ${JALI_RELEASE}/build/driver/libjali_driver.a)

find_package(verilator REQUIRED HINTS $ENV{VERILATOR_ROOT})
# A library of its own: configuring waits for all that a Verilated target depends on.
add_library(released_rtl STATIC EXCLUDE_FROM_ALL)
verilate(released_rtl SOURCES ${JALI_RELEASE}/rtl/jali_top.sv TOP_MODULE jali_top PREFIX Vreleased
         OPT_FAST -O1 OPT_SLOW -O0 OPT_GLOBAL -O1
         VERILATOR_ARGS --assert -Wno-MODDUP -F ${JALI_RELEASE}/rtl/jali.f)
add_executable(released_core EXCLUDE_FROM_ALL operations.cpp released_core.cpp)
target_link_libraries(released_core PRIVATE jali::images released_rtl)

foreach(target released_driver released_core)
  target_link_libraries(${target} PRIVATE jali::simulation jali::reference)
endforeach()
