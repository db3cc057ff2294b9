// The model of jali_master_top, for board.c.
#include "model/model.hpp"
#include "sim/direct_board.hpp"
#include "sim/master/top.hpp"

// `memory` has 64 KiB, which the master sees at every multiple of that.
extern "C" const jali_platform* open_master(std::uint8_t* memory) {
  using namespace jali;
  constexpr std::uint64_t kSize = 1 << 16;
  static AxiMemory port([memory](std::uint64_t at) { return load_word(memory + (at % kSize)); },
                        [memory](std::uint64_t at, const WriteBeat& beat) {
                          store_beat(memory + (at % kSize), beat);
                          return true;
                        });
  static const auto ring = make_ring_model();
  static const auto core = make_model();
  static const auto board = make_direct_board(std::make_unique<MasterTop>(*ring, *core, port));
  const jali_platform* platform = nullptr;
  (*board).reset();
  board->run({}, {}, [&](const jali_platform& given) { platform = &given; });
  return platform;
}
