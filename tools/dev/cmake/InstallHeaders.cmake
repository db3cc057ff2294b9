# Run by `cmake --install`: installs the C++ headers that the manual names, and those that they
# include. It takes `source` and `destination`.

set(pending
    assembler/assembler.hpp assembler/checker.hpp assembler/disassembler.hpp assembler/image.hpp
    model/model.hpp runtime/builtins.hpp runtime/resident_key.hpp runtime/runner.hpp
    soc/core_module.hpp soc/soc.hpp sim/lockstep.hpp sim/rtl_device.hpp)
cmake_path(ABSOLUTE_PATH destination BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")

set(installed "")
while(pending)
  list(POP_FRONT pending header)
  list(APPEND installed ${header})
  cmake_path(GET header PARENT_PATH folder)
  file(GLOB path "${source}/${header}" "${source}/host/${header}")
  file(INSTALL "${path}" DESTINATION "${destination}/${folder}")
  file(STRINGS "${path}" lines REGEX "^#include \"")
  string(REGEX MATCHALL "[a-z_0-9/]+\\.(hpp|inc)" included "${lines}")
  list(APPEND pending ${included})
  list(REMOVE_ITEM pending ${installed})
endwhile()

# Where the first release had what is now in sim/.
foreach(header runtime/board.hpp runtime/errors.hpp runtime/stalls.hpp tb/lockstep.hpp tb/rtl_device.hpp)
  cmake_path(GET header FILENAME name)
  file(WRITE "$ENV{DESTDIR}${destination}/${header}"
       "#pragma once\n\n#include \"sim/${name}\"  // IWYU pragma: export\n")
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${destination}/${header}")
endforeach()
