# For each of BUILDS, writes BUILD(name, ...) with VARIABLE(name, msb, lsb) for each output, signal,
# register and memory in its Verilated root header. Names with __V are the simulator's temporaries,
# which hardware does not have, but for __Vcell: those are the ports of instances, and may be registers.
string(REPLACE "," ";" BUILDS ${BUILDS})
foreach(build IN LISTS BUILDS)
  file(READ ${FOLDER}/Vbare_${build}.dir/Vbare_${build}___024root.h header)
  string(REPLACE ";" "" header "${header}")
  string(REGEX MATCHALL "\n +([CSIQ]Data|VlWide|VlUnpacked|VL_OUT)[^\n]*" members "${header}")
  list(FILTER members EXCLUDE REGEX "__V([^c]|c[^e])")
  list(TRANSFORM members REPLACE "^.*/\\*([0-9]+):([0-9]+)\\*/.* ([A-Za-z0-9_]+)$" "VARIABLE(\\3,\\1,\\2)\n")
  list(TRANSFORM members REPLACE "^.*VL_OUT[0-9]*(.*)$" "VARIABLE\\1\n")
  list(JOIN members "" body)
  string(APPEND text "BUILD(${build},\n${body})\n")
endforeach()
file(WRITE ${OUTPUT} "${text}")
