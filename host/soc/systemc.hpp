// SystemC and TLM-2.0, with sc_spawn, which versions 2.3 and 3 spell alike.
#pragma once

#ifndef SC_INCLUDE_DYNAMIC_PROCESSES
#define SC_INCLUDE_DYNAMIC_PROCESSES
#endif

// clang-format off
#include <systemc>                              // IWYU pragma: export
#include <tlm>                                  // IWYU pragma: export
#include <tlm_utils/simple_initiator_socket.h>  // IWYU pragma: export
#include <tlm_utils/simple_target_socket.h>     // IWYU pragma: export
// clang-format on

#include <cstddef>
#include <cstdint>

namespace jali::soc {

using Payload = tlm::tlm_generic_payload;

// Sets up a plain read or write of `size` bytes.
inline void prepare(Payload& payload, tlm::tlm_command command, std::uint64_t address, void* data,
                    std::size_t size) {
  payload.set_command(command);
  payload.set_address(address);
  payload.set_data_ptr(static_cast<unsigned char*>(data));
  payload.set_data_length(static_cast<unsigned>(size));
  payload.set_streaming_width(static_cast<unsigned>(size));
  payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
}

// Makes the transaction, and waits out any delay that the target adds.
template <typename Socket>
tlm::tlm_response_status transport(Socket& socket, Payload& payload) {
  sc_core::sc_time delay;
  socket->b_transport(payload, delay);
  if (delay != sc_core::SC_ZERO_TIME) sc_core::wait(delay);
  return payload.get_response_status();
}

// Exact, where sc_time's own product goes through a double.
inline sc_core::sc_time times(std::uint64_t cycles, const sc_core::sc_time& period) {
  return sc_core::sc_time::from_value(cycles * period.value());
}

// A copy: the kernel's reference moves on with the time.
inline sc_core::sc_time now() { return sc_core::sc_time_stamp(); }

inline void wait_until(const sc_core::sc_time& time) {
  if (time > now()) sc_core::wait(time - now());
}

}  // namespace jali::soc
