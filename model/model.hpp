// The cycle-accurate model of jali_top.
#pragma once

#include <memory>

#include "isa/build.hpp"
#include "model/device.hpp"

namespace jali {

namespace model {
class Observer;
}

// The observer, if there is one, must outlive the model.
std::unique_ptr<Device> make_model(model::Observer* observer = nullptr,
                                   const isa::Build& build = isa::standard_build());

}  // namespace jali
