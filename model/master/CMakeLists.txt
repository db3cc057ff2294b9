jali_library(ring SOURCES dma.cpp port.cpp registers.cpp ring.cpp sequencer.cpp LIBRARIES jali::isa)
