// The model's side of jali_lockstep.sv.
#include <svdpi.h>

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <jali/model/model.hpp>
#include <memory>

namespace {

std::unique_ptr<jali::Device>& device_of(void* model) {
  return *static_cast<std::unique_ptr<jali::Device>*>(model);
}

}  // namespace

extern "C" void* jali_model_open(const char* name) {
  if (const jali::isa::Build* build = jali::isa::find_build(name)) {
    return new std::unique_ptr(jali::make_model(nullptr, *build));
  }
  std::cerr << "jali_lockstep: there is no build called " << name << '\n';
  std::exit(EXIT_FAILURE);
}

extern "C" void jali_model_close(void* model) { delete &device_of(model); }

// `flags` and the rest are what the model shows in the cycle that this clock edge ends.
extern "C" void jali_model_tick(void* model, svBit reset, svBit awvalid, std::uint16_t awaddr,
                                svBit wvalid, std::uint32_t wdata, std::uint8_t wstrb, svBit bready,
                                svBit arvalid, std::uint16_t araddr, svBit rready, svBit in_tvalid,
                                std::uint64_t in_tdata, svBit out_tready, std::uint32_t* flags,
                                std::uint32_t* rdata, std::uint64_t* out_tdata) {
  const jali::PortInputs inputs{.reset = reset != 0,
                                .awvalid = awvalid != 0,
                                .awaddr = awaddr,
                                .wvalid = wvalid != 0,
                                .wdata = wdata,
                                .wstrb = wstrb,
                                .bready = bready != 0,
                                .arvalid = arvalid != 0,
                                .araddr = araddr,
                                .rready = rready != 0,
                                .in_tvalid = in_tvalid != 0,
                                .in_tdata = in_tdata,
                                .out_tready = out_tready != 0};
  const jali::PortOutputs out = device_of(model)->tick(inputs, nullptr);
  *flags = (out.out_tkeep << 4) | (out.rresp << 2) | out.bresp;
  for (const bool flag : {out.irq, out.awready, out.wready, out.arready, out.bvalid, out.rvalid,
                          out.in_tready, out.out_tvalid, out.out_tlast}) {
    *flags = (*flags << 1) | (flag ? 1U : 0U);
  }
  *rdata = out.rdata;
  *out_tdata = out.out_tdata;
}
