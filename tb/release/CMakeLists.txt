# `./dev compatibility`: the same operations through the first release's driver on today's core, and
# through today's driver on that release's RTL.
set(JALI_RELEASE "" CACHE PATH "The first release's sources, with its jali_images built in build/")
if(NOT JALI_RELEASE)
  return()
endif()

add_executable(released_driver EXCLUDE_FROM_ALL operations.cpp present_core.cpp)
target_include_directories(released_driver BEFORE PRIVATE ${JALI_RELEASE}/driver/include)
target_link_libraries(released_driver PRIVATE jali::rtl ${JALI_RELEASE}/build/driver/libjali_images.a
                      ${JALI_RELEASE}/build/driver/libjali_driver.a)

find_package(verilator REQUIRED HINTS $ENV{VERILATOR_ROOT})
add_executable(released_core EXCLUDE_FROM_ALL operations.cpp released_core.cpp)
verilate(released_core SOURCES ${JALI_RELEASE}/rtl/jali_top.sv TOP_MODULE jali_top PREFIX Vreleased
         OPT_FAST -O1 OPT_SLOW -O0 OPT_GLOBAL -O1
         VERILATOR_ARGS --assert -Wno-MODDUP -F ${JALI_RELEASE}/rtl/jali.f)
target_link_libraries(released_core PRIVATE jali::images)

foreach(target released_driver released_core)
  target_link_libraries(${target} PRIVATE jali::simulation jali::reference)
endforeach()
