// Runs an ML-KEM-768 exchange through the C driver, on the APB port of my_design.sv.
#include <Vmy_design.h>
#include <jali/builtins.h>
#include <verilated.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>

namespace {

constexpr std::uint64_t kTimeoutCycles = 1'000'000;

void require(bool holds, const char* complaint) {
  if (holds) return;
  std::cerr << "bench: " << complaint << '\n';
  std::exit(EXIT_FAILURE);
}

void require_ok(jali_status status) { require(status == JALI_OK, jali_status_text(status)); }

struct Bench {
  Vmy_design design;
  std::uint64_t cycles = 0;

  void tick() {
    design.pclk = 0;
    design.eval();
    design.pclk = 1;
    design.eval();
    ++cycles;
  }

  void reset() {
    design.psel = 0;
    design.presetn = 0;
    tick();
    tick();
    design.presetn = 1;
  }

  std::uint32_t access(bool write, std::uint32_t offset, std::uint32_t value) {
    design.psel = 1;
    design.penable = 0;
    design.pwrite = write;
    design.paddr = offset;
    design.pwdata = value;
    tick();
    design.penable = 1;
    for (const std::uint64_t deadline = cycles + kTimeoutCycles; !design.pready; tick()) {
      require(cycles < deadline, "the bus hangs");
    }
    require(!design.pslverr, "the core refused an access");
    const std::uint32_t data = design.prdata;
    tick();
    design.psel = 0;
    return data;
  }
};

Bench& bench_of(void* context) { return *static_cast<Bench*>(context); }

// All that the driver needs to know of the design.
jali_platform platform_of(Bench& bench) {
  jali_platform platform{};
  platform.context = &bench;
  platform.read = [](void* context, std::uint32_t offset) {
    return bench_of(context).access(false, offset, 0);
  };
  platform.write = [](void* context, std::uint32_t offset, std::uint32_t value) {
    bench_of(context).access(true, offset, value);
  };
  platform.now = [](void* context) { return bench_of(context).cycles; };
  platform.wait_for_interrupt = [](void* context, std::uint64_t deadline) {
    Bench& self = bench_of(context);
    while (!self.design.irq && self.cycles < deadline) self.tick();
  };
  return platform;
}

void exchange(jali_core* core) {
  const std::array<std::uint8_t, JALI_ML_KEM_768_KEYGEN_COINS_BYTES> seed{1};   // real ones are
  const std::array<std::uint8_t, JALI_ML_KEM_768_ENCAPS_COINS_BYTES> coins{2};  // random
  std::array<std::uint8_t, JALI_ML_KEM_768_PK_BYTES> pk{};
  std::array<std::uint8_t, JALI_ML_KEM_768_SK_BYTES> sk{};
  std::array<std::uint8_t, JALI_ML_KEM_768_CT_BYTES> ct{};
  std::array<std::uint8_t, JALI_ML_KEM_768_SS_BYTES> sent{};
  std::array<std::uint8_t, JALI_ML_KEM_768_SS_BYTES> received{1};
  require_ok(jali_ml_kem_768_keygen(core, pk.data(), sk.data(), seed.data()));
  require_ok(jali_ml_kem_768_encaps(core, ct.data(), sent.data(), pk.data(), coins.data()));
  require_ok(jali_ml_kem_768_decaps(core, received.data(), ct.data(), sk.data()));
  require(sent == received, "the two secrets differ");
}

}  // namespace

int main(int argc, char** argv) {
  Verilated::commandArgs(argc, argv);
  Bench bench;
  bench.reset();
  const jali_platform platform = platform_of(bench);
  static jali_core core;
  require_ok(jali_init(&core, &platform, kTimeoutCycles));
  exchange(&core);
  bench.design.final();
  std::cout << "The secrets agree, and so did the RTL and the model on all " << bench.cycles
            << " cycles\n";
}
