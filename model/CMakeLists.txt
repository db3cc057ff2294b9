jali_library(model
  SOURCES model.cpp core.cpp
          meaning/arith.cpp meaning/codec.cpp meaning/decode.cpp meaning/hash.cpp
          meaning/machine.cpp meaning/masker.cpp meaning/sampler.cpp
          timing/arith.cpp timing/codec.cpp timing/controller.cpp timing/dispatcher.cpp
          timing/masker.cpp timing/sampler.cpp timing/sponge.cpp
  LIBRARIES jali::isa)
