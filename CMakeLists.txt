cmake_minimum_required(VERSION 3.25)
project(jali VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # for a SystemC that is not the system's

# The Python module links the same libraries as the command. The option keeps them as fast.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options($<$<CXX_COMPILER_ID:GNU,Clang>:-fno-semantic-interposition>)
# The OpenSSL provider clears what it frees, and so must be told its size. GCC always tells.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,Clang>:-fsized-deallocation>)

option(BUILD_TESTING "Build the tests" ON)
option(JALI_UNITY "Compile each C++ library and test as one file: quicker, but for small edits" ON)
option(JALI_SOC "Build the SystemC platform, if SystemC is installed" ON)
option(JALI_PYTHON "Build the Python module" OFF)
enable_testing()

include(tools/dev/cmake/Dependencies.cmake)
include(tools/dev/cmake/Targets.cmake)
include(tools/dev/cmake/Manifests.cmake)

# Each uses only those before it. Tests may use any.
foreach(folder isa model model/master assembler
               host/driver host/sim host/sim/master host/soc
               host/runtime host/inspect host/python host/openssl
               targets/fpga/gates targets/fpga/icarus
               tools/published tools/reference tools/kat tools/stress tools/offload
               tools/inject tools/leakage tools/cli tools/figures tools/switching
               tb examples/linux examples/secure)
  add_subdirectory(${folder})
endforeach()

include(tools/dev/cmake/Install.cmake)
