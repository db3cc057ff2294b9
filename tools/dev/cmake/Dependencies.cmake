# Names all that is missing at once. Someone who ran `pip install` sees nothing else of CMake.

list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})

set(missing "")
macro(jali_require package debian_package)
  find_package(${package} QUIET ${ARGN})
  if(NOT ${package}_FOUND)
    list(APPEND missing ${package})
    string(APPEND missing_debian_packages " ${debian_package}")
  endif()
endmacro()

jali_require(fmt libfmt-dev)
jali_require(CLI11 libcli11-dev)
jali_require(nlohmann_json nlohmann-json3-dev)
jali_require(OpenSSL libssl-dev COMPONENTS Crypto)
jali_require(ZLIB zlib1g-dev)
jali_require(utf8proc libutf8proc-dev)
if(BUILD_TESTING)
  jali_require(Catch2 catch2)
endif()
if(JALI_PYTHON)
  if(NOT Python_EXECUTABLE AND EXISTS ${PROJECT_SOURCE_DIR}/.venv/bin/python)
    set(Python_EXECUTABLE ${PROJECT_SOURCE_DIR}/.venv/bin/python)
  endif()
  jali_require(Python python3-dev 3.11 COMPONENTS Interpreter Development.Module)
  if(Python_FOUND)
    execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir
                    OUTPUT_VARIABLE pybind11_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    jali_require(pybind11 pybind11-dev CONFIG)
  endif()
endif()

if(missing)
  list(JOIN missing ", " missing)
  message(FATAL_ERROR "Jali needs the development files of: ${missing}. On Debian or Ubuntu:\n"
                      "  apt-get install${missing_debian_packages}")
endif()
