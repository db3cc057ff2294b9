# A project of its own: configure it with -DCMAKE_PREFIX_PATH=<where Jali is installed>.
cmake_minimum_required(VERSION 3.25)
project(bench CXX)

set(JALI_BUILD standard CACHE STRING "The core's build: compact, standard or fast")

find_package(jali 0.1 REQUIRED)
find_package(verilator 5.006 REQUIRED)

string(REPLACE _standard "" file_list jali_${JALI_BUILD}.f)

add_executable(bench bench.cpp jali_lockstep.cpp)
target_link_libraries(bench PRIVATE jali::images jali::model)
verilate(bench SOURCES my_design.sv jali_lockstep.sv TOP_MODULE my_design PREFIX Vmy_design
         OPT_FAST -O1
         VERILATOR_ARGS --assert -DJALI_BUILD=${JALI_BUILD} -F ${jali_DATA_DIR}/rtl/${file_list})
