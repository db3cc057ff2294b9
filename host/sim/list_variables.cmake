# Writes VARIABLE(name) for each port, signal, register and memory in a Verilated design's root
# header. Names with __V are the simulator's temporaries, which hardware does not have, but for
# __Vcell: those are the ports of instances, and may be registers.
file(READ ${HEADER} header)
string(REPLACE ";" "" header "${header}")
string(REGEX MATCHALL "\n +([CSIQ]Data|VlWide|VlUnpacked|VL_OUT)[^\n]*" members "${header}")
list(FILTER members EXCLUDE REGEX "__V([^c]|c[^e])")
list(TRANSFORM members REPLACE "^.*[ (]([A-Za-z0-9_]+)(,[0-9,]+\\))?$" "VARIABLE(\\1)\n")
list(JOIN members "" text)
file(WRITE ${OUTPUT} "${text}")
