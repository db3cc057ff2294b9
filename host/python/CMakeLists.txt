if(NOT JALI_PYTHON)
  if(BUILD_TESTING)
    add_test(NAME python COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: JALI_PYTHON is off")
    set_tests_properties(python PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")
  endif()
  return()
endif()

pybind11_add_module(jali_python NO_EXTRAS bus.cpp module.cpp stepper.cpp)
target_compile_definitions(jali_python PRIVATE JALI_VERSION="${PROJECT_VERSION}")
target_link_libraries(jali_python PRIVATE jali::runtime jali::keys jali::inspect jali_warnings)
# pybind11 is slow to optimise, and the work is in the libraries.
set_source_files_properties(bus.cpp module.cpp PROPERTIES COMPILE_OPTIONS -O0)

# The package in the build tree, for PYTHONPATH.
set(package ${CMAKE_CURRENT_BINARY_DIR}/jali)
set_target_properties(jali_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} jali/*.py* jali/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(file IN LISTS files)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${CMAKE_CURRENT_BINARY_DIR}/${file} SYMBOLIC)
endforeach()

if(SKBUILD)
  install(TARGETS jali_python DESTINATION jali COMPONENT wheel)
endif()

add_subdirectory(tests)
