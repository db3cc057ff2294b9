# What `cmake --install` gives. docs/start/installing.md lists it.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/jali)
set(data ${CMAKE_INSTALL_DATADIR}/jali)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/jali)

# Keeps the folders of this tree out of the installed target's usage.
function(hide_own_folders target property)
  get_property(folders TARGET ${target} PROPERTY ${property})
  set(wrapped "")
  foreach(folder IN LISTS folders)
    cmake_path(IS_PREFIX PROJECT_SOURCE_DIR "${folder}" in_source)
    cmake_path(IS_PREFIX PROJECT_BINARY_DIR "${folder}" in_build)
    if(in_source OR in_build)
      set(folder "$<BUILD_INTERFACE:${folder}>")
    endif()
    list(APPEND wrapped "${folder}")
  endforeach()
  set_property(TARGET ${target} PROPERTY ${property} "${wrapped}")
endfunction()

# Installs a library as jali::NAME, and then those of this project that it links.
function(install_library target)
  get_property(done TARGET ${target} PROPERTY EXPORT_NAME SET)
  if(done)
    return()
  endif()
  string(REGEX REPLACE "^jali_" "" name ${target})
  set_property(TARGET ${target} PROPERTY EXPORT_NAME ${name})
  hide_own_folders(${target} INTERFACE_INCLUDE_DIRECTORIES)
  hide_own_folders(${target} INTERFACE_SYSTEM_INCLUDE_DIRECTORIES)

  get_property(sources TARGET ${target} PROPERTY SOURCES)
  set(include_path ${CMAKE_INSTALL_INCLUDEDIR})
  if(sources MATCHES "\\.cpp(;|$)")
    target_compile_features(${target} INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)
    list(APPEND include_path ${headers}) # they include each other without the jali/
  endif()
  install(TARGETS ${target} EXPORT jali INCLUDES DESTINATION ${include_path})

  get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM links REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
  list(TRANSFORM links REPLACE "^jali::" "jali_")
  list(FILTER links INCLUDE REGEX "^jali_")
  foreach(link IN LISTS links)
    install_library(${link})
  endforeach()
endfunction()

get_property(libraries GLOBAL PROPERTY JALI_LIBRARIES)
foreach(library IN LISTS libraries ITEMS jali_images)
  install_library(${library})
endforeach()

install(CODE "set(source [[${PROJECT_SOURCE_DIR}]])\nset(destination [[${headers}]])")
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/InstallHeaders.cmake)
install(TARGETS jali EXPORT jali)
install(DIRECTORY host/driver/include/ ${JALI_GENERATED}/include/ TYPE INCLUDE)
install(DIRECTORY firmware rtl examples DESTINATION ${data})
install(DIRECTORY docs/ TYPE DOC)

# The driver as source, whole, for another machine's compiler.
install(DIRECTORY host/driver DESTINATION ${data} FILES_MATCHING PATTERN *.c PATTERN *.h REGEX "/tests?$" EXCLUDE)
install(DIRECTORY ${JALI_GENERATED}/include DESTINATION ${data}/driver)
install(FILES isa/generated/jali_registers.h isa/generated/jali_ring.h ${PROJECT_BINARY_DIR}/host/runtime/jali_images.c
        DESTINATION ${data}/driver/src)

install(EXPORT jali NAMESPACE jali:: FILE jali-targets.cmake DESTINATION ${package})
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/jali-config.cmake.in package/jali-config.cmake
                              INSTALL_DESTINATION ${package} PATH_VARS data)
write_basic_package_version_file(package/jali-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/jali-config.cmake
              ${PROJECT_BINARY_DIR}/package/jali-config-version.cmake
              ${CMAKE_CURRENT_LIST_DIR}/Findutf8proc.cmake DESTINATION ${package})
