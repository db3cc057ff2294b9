// A real core whose registers Python objects reach, such as PYNQ's MMIO.
#pragma once

#include <pybind11/pybind11.h>

#include <functional>
#include <memory>

#include "sim/board.hpp"

namespace jali::python {

// The arguments are those of Session.on_bus. Call it with the GIL; the board works with or without.
std::unique_ptr<Board> make_bus_board(const pybind11::object& core, const pybind11::object& engine,
                                      const pybind11::object& buffer, std::function<void()> poll);

}  // namespace jali::python
