// Generated from isa/isa.toml and isa/registers.toml by `./dev generate`. Do not edit.
{"halt", Opcode::Halt, Engine::Control, Word{0xff0000000000007fU, 0xffffU}, {}, {
    {"status", OperandKind::Choice, field::kX, Field{}, Access::None, 0, 16777215, std::nullopt, {{"ok", 0}, {"invalid", 1}}, 1},
}, false, false, SetsFlag::No, 0},
{"set", Opcode::Set, Engine::Control, Word{0xff0000007878007fU, 0xffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}, 1},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 0},
{"inc", Opcode::Inc, Engine::Control, Word{0xff0000007878007fU, 0xffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}, 1},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 0},
{"dec", Opcode::Dec, Engine::Control, Word{0xff0000007878007fU, 0xffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}, 1},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 0},
{"mask", Opcode::Mask, Engine::Control, Word{0xff0000007878007fU, 0xffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}, 1},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 0},
{"load", Opcode::Load, Engine::Control, Word{0xff0000007878007fU, 0xffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}, 1},
    {"from", OperandKind::Address, field::kX, field::kRx, Access::Read, 0, 16383, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 0},
{"jump", Opcode::Jump, Engine::Control, Word{0x7fU, 0xffffff0000U}, {}, {
    {"target", OperandKind::Target, field::kY, Field{}, Access::None, 0, 4095, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 0},
{"call", Opcode::Call, Engine::Control, Word{0x78007fU, 0xffffff0000U}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}, 1},
    {"target", OperandKind::Target, field::kY, Field{}, Access::None, 0, 4095, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 0},
{"ret", Opcode::Ret, Engine::Control, Word{0x78007fU, 0x0U}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}, 1},
}, true, true, SetsFlag::No, 0},
{"beq", Opcode::Beq, Engine::Control, Word{0xff0000007878007fU, 0xffffffffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}, 1},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"target", OperandKind::Target, field::kY, Field{}, Access::None, 0, 4095, std::nullopt, {}, 1},
}, true, true, SetsFlag::No, 0},
{"bne", Opcode::Bne, Engine::Control, Word{0xff0000007878007fU, 0xffffffffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}, 1},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"target", OperandKind::Target, field::kY, Field{}, Access::None, 0, 4095, std::nullopt, {}, 1},
}, true, true, SetsFlag::No, 0},
{"blt", Opcode::Blt, Engine::Control, Word{0xff0000007878007fU, 0xffffffffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}, 1},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"target", OperandKind::Target, field::kY, Field{}, Access::None, 0, 4095, std::nullopt, {}, 1},
}, true, true, SetsFlag::No, 0},
{"bge", Opcode::Bge, Engine::Control, Word{0xff0000007878007fU, 0xffffffffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}, 1},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"target", OperandKind::Target, field::kY, Field{}, Access::None, 0, 4095, std::nullopt, {}, 1},
}, true, true, SetsFlag::No, 0},
{"loop", Opcode::Loop, Engine::Control, Word{0xff0000007878007fU, 0xffffffffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}, 1},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"target", OperandKind::Target, field::kY, Field{}, Access::None, 0, 4095, std::nullopt, {}, 1},
}, true, true, SetsFlag::No, 0},
{"bfail", Opcode::Bfail, Engine::Control, Word{0x7fU, 0xffffff0000U}, {}, {
    {"target", OperandKind::Target, field::kY, Field{}, Access::None, 0, 4095, std::nullopt, {}, 1},
}, true, true, SetsFlag::No, 0},
{"bpass", Opcode::Bpass, Engine::Control, Word{0x7fU, 0xffffff0000U}, {}, {
    {"target", OperandKind::Target, field::kY, Field{}, Access::None, 0, 4095, std::nullopt, {}, 1},
}, true, true, SetsFlag::No, 0},
{"clear", Opcode::Clear, Engine::Control, Word{0x7fU, 0x0U}, {}, {
}, false, false, SetsFlag::No, 0},
{"modulus", Opcode::Modulus, Engine::Control, Word{0xff0000000000007fU, 0xffffU}, {}, {
    {"q", OperandKind::Choice, field::kX, Field{}, Access::None, 0, 16777215, std::nullopt, {{"dilithium", 8380417}, {"saber", 16760833}, {"falcon", 12289}, {"kyber", 3329}}, 1},
}, false, false, SetsFlag::No, 0},
{"xor", Opcode::Xor, Engine::Control, Word{0xff0000007878007fU, 0xffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}, 1},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 4},
{"or", Opcode::Or, Engine::Control, Word{0xff0000007878007fU, 0xffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}, 1},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 4},
{"shl", Opcode::Shl, Engine::Control, Word{0xff0000007878007fU, 0xffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}, 1},
    {"places", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 4},
{"shr", Opcode::Shr, Engine::Control, Word{0xff0000007878007fU, 0xffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}, 1},
    {"places", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 4},
{"load_int", Opcode::LoadInt, Engine::Control, Word{0xff000000787fe07fU, 0xffffU}, {{"big", 64, 0, 0}}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}, 1},
    {"from", OperandKind::Address, field::kX, field::kRx, Access::Read, 0, 16383, std::nullopt, {}, 1},
    {"bytes", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 3, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 4},
{"receive", Opcode::Receive, Engine::Control, Word{0xff0000007f80007fU, 0xffffff000000ffffU}, {}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}, 8},
    {"length", OperandKind::Length, field::kZ, field::kRa, Access::None, 0, 16384, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 4},
{"send", Opcode::Send, Engine::Control, Word{0xff0000007f80007fU, 0xffffff000000ffffU}, {}, {
    {"from", OperandKind::Address, field::kX, field::kRx, Access::Read, 0, 16383, std::nullopt, {}, 8},
    {"length", OperandKind::Length, field::kZ, field::kRa, Access::None, 0, 16384, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 4},
{"rewind", Opcode::Rewind, Engine::Control, Word{0x7fU, 0x0U}, {}, {
}, false, false, SetsFlag::No, 4},
{"wait", Opcode::Wait, Engine::Control, Word{0x7fU, 0x0U}, {}, {
}, false, false, SetsFlag::No, 16},
{"sha3_256", Opcode::Sha3256, Engine::Sponge, Word{0x7fU, 0x0U}, {}, {
}, false, false, SetsFlag::No, 0},
{"sha3_512", Opcode::Sha3512, Engine::Sponge, Word{0x7fU, 0x0U}, {}, {
}, false, false, SetsFlag::No, 0},
{"shake128", Opcode::Shake128, Engine::Sponge, Word{0x7fU, 0x0U}, {}, {
}, false, false, SetsFlag::No, 0},
{"shake256", Opcode::Shake256, Engine::Sponge, Word{0x7fU, 0x0U}, {}, {
}, false, false, SetsFlag::No, 0},
{"absorb", Opcode::Absorb, Engine::Sponge, Word{0xff0000007f80007fU, 0xffffff000000ffffU}, {}, {
    {"from", OperandKind::Address, field::kX, field::kRx, Access::Read, 0, 16383, std::nullopt, {}, 1},
    {"length", OperandKind::Length, field::kZ, field::kRa, Access::None, 0, 16384, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 0},
{"absorb_int", Opcode::AbsorbInt, Engine::Sponge, Word{0xff0000007807e07fU, 0xffffU}, {{"big", 64, 0, 4}}, {
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"bytes", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 3, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 0},
{"absorb_stream", Opcode::AbsorbStream, Engine::Sponge, Word{0x7fU, 0x0U}, {}, {
}, false, false, SetsFlag::No, 0},
{"sponge", Opcode::Sponge, Engine::Sponge, Word{0xff0000000000007fU, 0xffffffffffU}, {}, {
    {"rate", OperandKind::Constant, field::kX, Field{}, Access::None, 16, 168, std::nullopt, {}, 8},
    {"suffix", OperandKind::Constant, field::kY, Field{}, Access::None, 1, 127, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 4},
{"squeeze", Opcode::Squeeze, Engine::Sampler, Word{0xff0000007f80007fU, 0xffffff000000ffffU}, {}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}, 1},
    {"length", OperandKind::Length, field::kZ, field::kRa, Access::None, 0, 16384, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 0},
{"sample", Opcode::Sample, Engine::Sampler, Word{0xfe0000007fc1ffU, 0xffffff0000U}, {{"flip", 1, 0, 0}, {"signed", 2, 0, 0}}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"width", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 24, std::nullopt, {}, 1},
    {"offset", OperandKind::Constant, field::kY, Field{}, Access::None, 0, 16777215, 0, {}, 1},
}, false, false, SetsFlag::No, 0},
{"sample_below", Opcode::SampleBelow, Engine::Sampler, Word{0xfe0000007fe07fU, 0xffffff0000000000U}, {{"big", 64, 0, 0}}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"width", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 24, std::nullopt, {}, 1},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 1, 16777215, std::nullopt, {}, 1},
}, true, true, SetsFlag::No, 0},
{"sample_small", Opcode::SampleSmall, Engine::Sampler, Word{0xfe0000007fc07fU, 0x0U}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"eta", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 7, std::nullopt, {}, 1},
}, true, true, SetsFlag::No, 0},
{"sample_binomial", Opcode::SampleBinomial, Engine::Sampler, Word{0xfe0000007fc07fU, 0x0U}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"eta", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 8, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 0},
{"sample_ball", Opcode::SampleBall, Engine::Sampler, Word{0xfe00000078007fU, 0xffffff0000U}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"tau", OperandKind::Constant, field::kY, Field{}, Access::None, 1, 64, std::nullopt, {}, 1},
}, true, true, SetsFlag::No, 0},
{"unpack", Opcode::Unpack, Engine::Codec, Word{0xfffe00fff87fc3ffU, 0xffffffffffffffffU}, {{"flip", 1, 0, 0}, {"signed", 2, 0, 0}, {"msb", 4, 16, 0}}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"from", OperandKind::Address, field::kX, field::kRx, Access::Read, 0, 16383, std::nullopt, {}, 1},
    {"width", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 24, std::nullopt, {}, 1},
    {"offset", OperandKind::Constant, field::kY, Field{}, Access::None, 0, 16777215, 0, {}, 1},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}, 1},
    {"count", OperandKind::Constant, field::kCount, Field{}, Access::None, 1, 256, 256, {}, 1},
}, false, false, SetsFlag::WithBound, 0},
{"pack", Opcode::Pack, Engine::Codec, Word{0xff01fcffff87c1ffU, 0xffffffffffU}, {{"flip", 1, 0, 0}, {"signed", 2, 0, 0}}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}, 1},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"width", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 24, std::nullopt, {}, 1},
    {"offset", OperandKind::Constant, field::kY, Field{}, Access::None, 0, 16777215, 0, {}, 1},
    {"count", OperandKind::Constant, field::kCount, Field{}, Access::None, 1, 256, 256, {}, 1},
}, false, false, SetsFlag::No, 0},
{"unpack_hints", Opcode::UnpackHints, Engine::Codec, Word{0xfffe00007ff8007fU, 0xffffff000000ffffU}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"from", OperandKind::Address, field::kX, field::kRx, Access::Read, 0, 16383, std::nullopt, {}, 1},
    {"length", OperandKind::Length, field::kZ, field::kRa, Access::None, 0, 16384, std::nullopt, {}, 1},
}, false, true, SetsFlag::Yes, 0},
{"pack_hints", Opcode::PackHints, Engine::Codec, Word{0xff01fc07ff80007fU, 0xffffffffffffffffU}, {}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}, 1},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"omega", OperandKind::Constant, field::kZ, Field{}, Access::None, 1, 255, std::nullopt, {}, 1},
    {"index", OperandKind::Value, field::kY, field::kRc, Access::None, 0, 16777215, std::nullopt, {}, 1},
}, true, true, SetsFlag::Yes, 0},
{"copy", Opcode::Copy, Engine::Codec, Word{0xff000007ff80007fU, 0xffffffffffffffffU}, {}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}, 1},
    {"other", OperandKind::Address, field::kY, field::kRc, Access::Read, 0, 16383, std::nullopt, {}, 1},
    {"length", OperandKind::Length, field::kZ, field::kRa, Access::None, 0, 16384, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 0},
{"cmov", Opcode::Cmov, Engine::Codec, Word{0xff000007ff80007fU, 0xffffffffffffffffU}, {}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}, 1},
    {"other", OperandKind::Address, field::kY, field::kRc, Access::Read, 0, 16383, std::nullopt, {}, 1},
    {"length", OperandKind::Length, field::kZ, field::kRa, Access::None, 0, 16384, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 0},
{"compare", Opcode::Compare, Engine::Codec, Word{0xff000007ff80007fU, 0xffffffffffffffffU}, {}, {
    {"from", OperandKind::Address, field::kX, field::kRx, Access::Read, 0, 16383, std::nullopt, {}, 1},
    {"other", OperandKind::Address, field::kY, field::kRc, Access::Read, 0, 16383, std::nullopt, {}, 1},
    {"length", OperandKind::Length, field::kZ, field::kRa, Access::None, 0, 16384, std::nullopt, {}, 1},
}, false, false, SetsFlag::Yes, 0},
{"fill", Opcode::Fill, Engine::Codec, Word{0xff000007ff80007fU, 0xffffffffffffffffU}, {}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}, 1},
    {"byte", OperandKind::Value, field::kY, field::kRc, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"length", OperandKind::Length, field::kZ, field::kRa, Access::None, 0, 16384, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 0},
{"store", Opcode::Store, Engine::Codec, Word{0xff000007f807e07fU, 0xffffffffffU}, {{"big", 64, 0, 0}}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}, 1},
    {"value", OperandKind::Value, field::kY, field::kRc, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"bytes", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 3, 1, {}, 1},
}, false, false, SetsFlag::No, 4},
{"unpack_rice", Opcode::UnpackRice, Engine::Codec, Word{0xfffe00007fffc1ffU, 0xffffffffffffffffU}, {{"resume", 1, 0, 0}, {"last", 2, 0, 0}}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"from", OperandKind::Address, field::kX, field::kRx, Access::Read, 0, 16383, std::nullopt, {}, 1},
    {"length", OperandKind::Length, field::kZ, field::kRa, Access::None, 0, 16384, std::nullopt, {}, 1},
    {"width", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 7, std::nullopt, {}, 1},
    {"bound", OperandKind::Constant, field::kY, Field{}, Access::None, 1, 3329, std::nullopt, {}, 1},
}, true, true, SetsFlag::Yes, 1},
{"minmax", Opcode::Minmax, Engine::Codec, Word{0xff000007ff80017fU, 0xffffffffffffffffU}, {{"signed", 2, 0, 0}}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}, 4},
    {"length", OperandKind::Length, field::kZ, field::kRa, Access::None, 0, 16384, std::nullopt, {}, 1},
    {"distance", OperandKind::Value, field::kY, field::kRc, Access::None, 0, 16777215, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 2},
{"masked_seed", Opcode::MaskedSeed, Engine::Codec, Word{0x7fU, 0x0U}, {}, {
}, false, false, SetsFlag::No, 16},
{"masked_sponge", Opcode::MaskedSponge, Engine::Codec, Word{0xff0000000000007fU, 0xffffU}, {}, {
    {"rate", OperandKind::Constant, field::kX, Field{}, Access::None, 16, 168, std::nullopt, {}, 8},
}, false, false, SetsFlag::No, 16},
{"masked_absorb", Opcode::MaskedAbsorb, Engine::Codec, Word{0x78000007fU, 0xffffffffffff0000U}, {}, {
    {"from", OperandKind::Address, field::kY, field::kRc, Access::Read, 0, 16383, std::nullopt, {}, 8},
    {"length", OperandKind::Constant, field::kZ, Field{}, Access::None, 8, 8192, std::nullopt, {}, 8},
}, false, false, SetsFlag::No, 16},
{"masked_absorb_plain", Opcode::MaskedAbsorbPlain, Engine::Codec, Word{0x78000007fU, 0xffffffffffff0000U}, {}, {
    {"from", OperandKind::Address, field::kY, field::kRc, Access::Read, 0, 16383, std::nullopt, {}, 8},
    {"length", OperandKind::Constant, field::kZ, Field{}, Access::None, 8, 8192, std::nullopt, {}, 8},
}, false, false, SetsFlag::No, 16},
{"masked_pad", Opcode::MaskedPad, Engine::Codec, Word{0xff0000007800007fU, 0xffffU}, {}, {
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 16},
{"masked_squeeze", Opcode::MaskedSqueeze, Engine::Codec, Word{0xff0000007800007fU, 0xffffff000000ffffU}, {}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}, 8},
    {"length", OperandKind::Constant, field::kZ, Field{}, Access::None, 8, 8192, std::nullopt, {}, 8},
}, false, false, SetsFlag::No, 16},
{"masked_copy", Opcode::MaskedCopy, Engine::Codec, Word{0xff000007f800007fU, 0xffffffffffffffffU}, {}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}, 8},
    {"from", OperandKind::Address, field::kY, field::kRc, Access::Read, 0, 16383, std::nullopt, {}, 8},
    {"length", OperandKind::Constant, field::kZ, Field{}, Access::None, 8, 8192, std::nullopt, {}, 8},
}, false, false, SetsFlag::No, 16},
{"masked_cmov", Opcode::MaskedCmov, Engine::Codec, Word{0xff000007f800007fU, 0xffffffffffffffffU}, {}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}, 8},
    {"from", OperandKind::Address, field::kY, field::kRc, Access::Read, 0, 16383, std::nullopt, {}, 8},
    {"length", OperandKind::Constant, field::kZ, Field{}, Access::None, 8, 8192, std::nullopt, {}, 8},
}, false, false, SetsFlag::No, 16},
{"masked_reveal", Opcode::MaskedReveal, Engine::Codec, Word{0xff000007f800007fU, 0xffffffffffffffffU}, {}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}, 8},
    {"from", OperandKind::Address, field::kY, field::kRc, Access::Read, 0, 16383, std::nullopt, {}, 8},
    {"length", OperandKind::Constant, field::kZ, Field{}, Access::None, 8, 8192, std::nullopt, {}, 8},
}, false, false, SetsFlag::No, 16},
{"masked_zeros", Opcode::MaskedZeros, Engine::Codec, Word{0xff0000007800007fU, 0xffffff000000ffffU}, {}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}, 8},
    {"q", OperandKind::Constant, field::kZ, Field{}, Access::None, 8, 65535, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 16},
{"masked_lift", Opcode::MaskedLift, Engine::Codec, Word{0xff000007f800007fU, 0xffffffffffffffffU}, {}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}, 8},
    {"from", OperandKind::Address, field::kY, field::kRc, Access::Read, 0, 16383, std::nullopt, {}, 8},
    {"q", OperandKind::Constant, field::kZ, Field{}, Access::None, 8, 65535, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 16},
{"masked_binomial", Opcode::MaskedBinomial, Engine::Codec, Word{0xff000007f807c07fU, 0xffffffffffffffffU}, {}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}, 8},
    {"from", OperandKind::Address, field::kY, field::kRc, Access::Read, 0, 16383, std::nullopt, {}, 8},
    {"q", OperandKind::Constant, field::kZ, Field{}, Access::None, 8, 65535, std::nullopt, {}, 1},
    {"eta", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 4, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 16},
{"masked_within", Opcode::MaskedWithin, Engine::Codec, Word{0xff000007f800007fU, 0xffffffffffU}, {}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}, 8},
    {"from", OperandKind::Address, field::kY, field::kRc, Access::Read, 0, 16383, std::nullopt, {}, 8},
}, false, false, SetsFlag::No, 16},
{"masked_check", Opcode::MaskedCheck, Engine::Codec, Word{0x78000007fU, 0xffffff0000U}, {}, {
    {"from", OperandKind::Address, field::kY, field::kRc, Access::Read, 0, 16383, std::nullopt, {}, 8},
}, false, false, SetsFlag::No, 16},
{"masked_clear", Opcode::MaskedClear, Engine::Codec, Word{0x7fU, 0x0U}, {}, {
}, false, false, SetsFlag::No, 16},
{"ntt", Opcode::Ntt, Engine::Arith, Word{0xfffc0007ffc07fU, 0x0U}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"root", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 7, 1, {}, 1},
}, false, false, SetsFlag::No, 0},
{"intt", Opcode::Intt, Engine::Arith, Word{0xfffc0007ffc07fU, 0x0U}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"root", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 7, 1, {}, 1},
}, false, false, SetsFlag::No, 0},
{"add", Opcode::Add, Engine::Arith, Word{0xffffff87f8007fU, 0xffffff0000000000U}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"c", OperandKind::Slot, field::kC, field::kRc, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}, 1},
}, false, false, SetsFlag::WithBound, 0},
{"sub", Opcode::Sub, Engine::Arith, Word{0xffffff87f8007fU, 0xffffff0000000000U}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"c", OperandKind::Slot, field::kC, field::kRc, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}, 1},
}, false, false, SetsFlag::WithBound, 0},
{"mul", Opcode::Mul, Engine::Arith, Word{0xfffffc007ff8187fU, 0xffffff000000ffffU}, {{"swap", 48, 0, 0}, {"even", 16, 0, 0}, {"odd", 32, 0, 0}}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"b", OperandKind::Slot, field::kX, field::kRx, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}, 1},
}, false, false, SetsFlag::WithBound, 0},
{"mac", Opcode::Mac, Engine::Arith, Word{0xfffffffffff8187fU, 0xffffff000000ffffU}, {{"swap", 48, 0, 0}, {"even", 16, 0, 0}, {"odd", 32, 0, 0}}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"b", OperandKind::Slot, field::kX, field::kRx, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"c", OperandKind::Slot, field::kC, field::kRc, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}, 1},
}, false, false, SetsFlag::WithBound, 0},
{"muli", Opcode::Muli, Engine::Arith, Word{0xfffffc007ff8187fU, 0xffffff000000ffffU}, {{"swap", 48, 0, 0}, {"even", 16, 0, 0}, {"odd", 32, 0, 0}}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"k", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}, 1},
}, false, false, SetsFlag::WithBound, 0},
{"maci", Opcode::Maci, Engine::Arith, Word{0xfffffffffff8187fU, 0xffffff000000ffffU}, {{"swap", 48, 0, 0}, {"even", 16, 0, 0}, {"odd", 32, 0, 0}}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"k", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"c", OperandKind::Slot, field::kC, field::kRc, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}, 1},
}, false, false, SetsFlag::WithBound, 0},
{"check", Opcode::Check, Engine::Arith, Word{0x1fc000780007fU, 0xffffff0000000000U}, {}, {
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 1, 16777215, std::nullopt, {}, 1},
}, false, false, SetsFlag::Yes, 0},
{"scale", Opcode::Scale, Engine::Arith, Word{0xfffffc0007ffc57fU, 0xffffffffffffffffU}, {{"centred", 8, 0, 0}, {"signed", 2, 0, 0}}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"factor", OperandKind::Constant, field::kX, Field{}, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"bias", OperandKind::Constant, field::kY, Field{}, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"width", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 24, std::nullopt, {}, 1},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}, 1},
}, false, false, SetsFlag::WithBound, 0},
{"scale_add", Opcode::ScaleAdd, Engine::Arith, Word{0xffffffff87ffc57fU, 0xffffffffffffffffU}, {{"centred", 8, 0, 0}, {"signed", 2, 0, 0}}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"factor", OperandKind::Constant, field::kX, Field{}, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"bias", OperandKind::Constant, field::kY, Field{}, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"width", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 24, std::nullopt, {}, 1},
    {"c", OperandKind::Slot, field::kC, field::kRc, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}, 1},
}, false, false, SetsFlag::WithBound, 0},
{"highbits", Opcode::Highbits, Engine::Arith, Word{0xfffffc0007fff87fU, 0xffffffffffU}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"factor", OperandKind::Constant, field::kX, Field{}, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"bias", OperandKind::Constant, field::kY, Field{}, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"levels", OperandKind::Constant, field::kLevels, Field{}, Access::None, 1, 255, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 0},
{"usehint", Opcode::Usehint, Engine::Arith, Word{0xffffffff87fff87fU, 0xffffffffffU}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"c", OperandKind::Slot, field::kC, field::kRc, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"factor", OperandKind::Constant, field::kX, Field{}, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"bias", OperandKind::Constant, field::kY, Field{}, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"levels", OperandKind::Constant, field::kLevels, Field{}, Access::None, 1, 255, std::nullopt, {}, 1},
}, false, false, SetsFlag::No, 0},
{"makehint", Opcode::Makehint, Engine::Arith, Word{0xffffffff87fff87fU, 0xffffffffffffffffU}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}, 1},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"c", OperandKind::Slot, field::kC, field::kRc, Access::Read, 0, 126, std::nullopt, {}, 1},
    {"factor", OperandKind::Constant, field::kX, Field{}, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"bias", OperandKind::Constant, field::kY, Field{}, Access::None, 0, 16777215, std::nullopt, {}, 1},
    {"levels", OperandKind::Constant, field::kLevels, Field{}, Access::None, 1, 255, std::nullopt, {}, 1},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}, 1},
}, false, false, SetsFlag::Yes, 0},
