// Generated from isa/isa.toml and isa/registers.toml by `./dev generate`. Do not edit.
{"halt", Opcode::Halt, Engine::Control, Word{0xff0000000000007fU, 0xffffU}, {}, {
    {"status", OperandKind::Choice, field::kX, Field{}, Access::None, 0, 16777215, std::nullopt, {{"ok", 0}, {"invalid", 1}}},
}, false, false, SetsFlag::No},
{"set", Opcode::Set, Engine::Control, Word{0xff0000007878007fU, 0xffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}},
}, false, false, SetsFlag::No},
{"inc", Opcode::Inc, Engine::Control, Word{0xff0000007878007fU, 0xffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}},
}, false, false, SetsFlag::No},
{"dec", Opcode::Dec, Engine::Control, Word{0xff0000007878007fU, 0xffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}},
}, false, false, SetsFlag::No},
{"mask", Opcode::Mask, Engine::Control, Word{0xff0000007878007fU, 0xffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}},
}, false, false, SetsFlag::No},
{"load", Opcode::Load, Engine::Control, Word{0xff0000007878007fU, 0xffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}},
    {"from", OperandKind::Address, field::kX, field::kRx, Access::Read, 0, 16383, std::nullopt, {}},
}, false, false, SetsFlag::No},
{"jump", Opcode::Jump, Engine::Control, Word{0x7fU, 0xffffff0000U}, {}, {
    {"target", OperandKind::Target, field::kY, Field{}, Access::None, 0, 511, std::nullopt, {}},
}, false, false, SetsFlag::No},
{"call", Opcode::Call, Engine::Control, Word{0x78007fU, 0xffffff0000U}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}},
    {"target", OperandKind::Target, field::kY, Field{}, Access::None, 0, 511, std::nullopt, {}},
}, false, false, SetsFlag::No},
{"ret", Opcode::Ret, Engine::Control, Word{0x78007fU, 0x0U}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}},
}, true, true, SetsFlag::No},
{"beq", Opcode::Beq, Engine::Control, Word{0xff0000007878007fU, 0xffffffffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}},
    {"target", OperandKind::Target, field::kY, Field{}, Access::None, 0, 511, std::nullopt, {}},
}, true, true, SetsFlag::No},
{"bne", Opcode::Bne, Engine::Control, Word{0xff0000007878007fU, 0xffffffffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}},
    {"target", OperandKind::Target, field::kY, Field{}, Access::None, 0, 511, std::nullopt, {}},
}, true, true, SetsFlag::No},
{"blt", Opcode::Blt, Engine::Control, Word{0xff0000007878007fU, 0xffffffffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}},
    {"target", OperandKind::Target, field::kY, Field{}, Access::None, 0, 511, std::nullopt, {}},
}, true, true, SetsFlag::No},
{"bge", Opcode::Bge, Engine::Control, Word{0xff0000007878007fU, 0xffffffffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}},
    {"target", OperandKind::Target, field::kY, Field{}, Access::None, 0, 511, std::nullopt, {}},
}, true, true, SetsFlag::No},
{"loop", Opcode::Loop, Engine::Control, Word{0xff0000007878007fU, 0xffffffffffU}, {}, {
    {"rd", OperandKind::Register, field::kRd, Field{}, Access::None, 0, 15, std::nullopt, {}},
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}},
    {"target", OperandKind::Target, field::kY, Field{}, Access::None, 0, 511, std::nullopt, {}},
}, true, true, SetsFlag::No},
{"bfail", Opcode::Bfail, Engine::Control, Word{0x7fU, 0xffffff0000U}, {}, {
    {"target", OperandKind::Target, field::kY, Field{}, Access::None, 0, 511, std::nullopt, {}},
}, true, true, SetsFlag::No},
{"bpass", Opcode::Bpass, Engine::Control, Word{0x7fU, 0xffffff0000U}, {}, {
    {"target", OperandKind::Target, field::kY, Field{}, Access::None, 0, 511, std::nullopt, {}},
}, true, true, SetsFlag::No},
{"clear", Opcode::Clear, Engine::Control, Word{0x7fU, 0x0U}, {}, {
}, false, false, SetsFlag::No},
{"modulus", Opcode::Modulus, Engine::Control, Word{0xff0000000000007fU, 0xffffU}, {}, {
    {"q", OperandKind::Choice, field::kX, Field{}, Access::None, 0, 16777215, std::nullopt, {{"dilithium", 8380417}, {"saber", 16760833}, {"falcon", 12289}, {"kyber", 3329}}},
}, false, false, SetsFlag::No},
{"sha3_256", Opcode::Sha3256, Engine::Sponge, Word{0x7fU, 0x0U}, {}, {
}, false, false, SetsFlag::No},
{"sha3_512", Opcode::Sha3512, Engine::Sponge, Word{0x7fU, 0x0U}, {}, {
}, false, false, SetsFlag::No},
{"shake128", Opcode::Shake128, Engine::Sponge, Word{0x7fU, 0x0U}, {}, {
}, false, false, SetsFlag::No},
{"shake256", Opcode::Shake256, Engine::Sponge, Word{0x7fU, 0x0U}, {}, {
}, false, false, SetsFlag::No},
{"absorb", Opcode::Absorb, Engine::Sponge, Word{0xff0000007f80007fU, 0xffffff000000ffffU}, {}, {
    {"from", OperandKind::Address, field::kX, field::kRx, Access::Read, 0, 16383, std::nullopt, {}},
    {"length", OperandKind::Length, field::kZ, field::kRa, Access::None, 0, 16384, std::nullopt, {}},
}, false, false, SetsFlag::No},
{"absorb_int", Opcode::AbsorbInt, Engine::Sponge, Word{0xff0000007807c07fU, 0xffffU}, {}, {
    {"value", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}},
    {"bytes", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 3, std::nullopt, {}},
}, false, false, SetsFlag::No},
{"absorb_stream", Opcode::AbsorbStream, Engine::Sponge, Word{0x7fU, 0x0U}, {}, {
}, false, false, SetsFlag::No},
{"squeeze", Opcode::Squeeze, Engine::Sampler, Word{0xff0000007f80007fU, 0xffffff000000ffffU}, {}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}},
    {"length", OperandKind::Length, field::kZ, field::kRa, Access::None, 0, 16384, std::nullopt, {}},
}, false, false, SetsFlag::No},
{"sample", Opcode::Sample, Engine::Sampler, Word{0xfe0000007fc1ffU, 0xffffff0000U}, {{"flip", 1, 0}, {"signed", 2, 0}}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"width", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 24, std::nullopt, {}},
    {"offset", OperandKind::Constant, field::kY, Field{}, Access::None, 0, 16777215, 0, {}},
}, false, false, SetsFlag::No},
{"sample_below", Opcode::SampleBelow, Engine::Sampler, Word{0xfe0000007fe07fU, 0xffffff0000000000U}, {{"big", 64, 0}}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"width", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 24, std::nullopt, {}},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 1, 16777215, std::nullopt, {}},
}, true, true, SetsFlag::No},
{"sample_small", Opcode::SampleSmall, Engine::Sampler, Word{0xfe0000007fc07fU, 0x0U}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"eta", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 7, std::nullopt, {}},
}, true, true, SetsFlag::No},
{"sample_binomial", Opcode::SampleBinomial, Engine::Sampler, Word{0xfe0000007fc07fU, 0x0U}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"eta", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 8, std::nullopt, {}},
}, false, false, SetsFlag::No},
{"sample_ball", Opcode::SampleBall, Engine::Sampler, Word{0xfe00000078007fU, 0xffffff0000U}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"tau", OperandKind::Constant, field::kY, Field{}, Access::None, 1, 64, std::nullopt, {}},
}, true, true, SetsFlag::No},
{"unpack", Opcode::Unpack, Engine::Codec, Word{0xfffe00fff87fc3ffU, 0xffffffffffffffffU}, {{"flip", 1, 0}, {"signed", 2, 0}, {"msb", 4, 16}}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"from", OperandKind::Address, field::kX, field::kRx, Access::Read, 0, 16383, std::nullopt, {}},
    {"width", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 24, std::nullopt, {}},
    {"offset", OperandKind::Constant, field::kY, Field{}, Access::None, 0, 16777215, 0, {}},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}},
    {"count", OperandKind::Constant, field::kCount, Field{}, Access::None, 1, 256, 256, {}},
}, false, false, SetsFlag::WithBound},
{"pack", Opcode::Pack, Engine::Codec, Word{0xff01fcffff87c1ffU, 0xffffffffffU}, {{"flip", 1, 0}, {"signed", 2, 0}}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}},
    {"width", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 24, std::nullopt, {}},
    {"offset", OperandKind::Constant, field::kY, Field{}, Access::None, 0, 16777215, 0, {}},
    {"count", OperandKind::Constant, field::kCount, Field{}, Access::None, 1, 256, 256, {}},
}, false, false, SetsFlag::No},
{"unpack_hints", Opcode::UnpackHints, Engine::Codec, Word{0xfffe00007ff8007fU, 0xffffff000000ffffU}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"from", OperandKind::Address, field::kX, field::kRx, Access::Read, 0, 16383, std::nullopt, {}},
    {"length", OperandKind::Length, field::kZ, field::kRa, Access::None, 0, 16384, std::nullopt, {}},
}, false, true, SetsFlag::Yes},
{"pack_hints", Opcode::PackHints, Engine::Codec, Word{0xff01fc07ff80007fU, 0xffffffffffffffffU}, {}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}},
    {"omega", OperandKind::Constant, field::kZ, Field{}, Access::None, 1, 255, std::nullopt, {}},
    {"index", OperandKind::Value, field::kY, field::kRc, Access::None, 0, 16777215, std::nullopt, {}},
}, true, true, SetsFlag::Yes},
{"copy", Opcode::Copy, Engine::Codec, Word{0xff000007ff80007fU, 0xffffffffffffffffU}, {}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}},
    {"other", OperandKind::Address, field::kY, field::kRc, Access::Read, 0, 16383, std::nullopt, {}},
    {"length", OperandKind::Length, field::kZ, field::kRa, Access::None, 0, 16384, std::nullopt, {}},
}, false, false, SetsFlag::No},
{"cmov", Opcode::Cmov, Engine::Codec, Word{0xff000007ff80007fU, 0xffffffffffffffffU}, {}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}},
    {"other", OperandKind::Address, field::kY, field::kRc, Access::Read, 0, 16383, std::nullopt, {}},
    {"length", OperandKind::Length, field::kZ, field::kRa, Access::None, 0, 16384, std::nullopt, {}},
}, false, false, SetsFlag::No},
{"compare", Opcode::Compare, Engine::Codec, Word{0xff000007ff80007fU, 0xffffffffffffffffU}, {}, {
    {"from", OperandKind::Address, field::kX, field::kRx, Access::Read, 0, 16383, std::nullopt, {}},
    {"other", OperandKind::Address, field::kY, field::kRc, Access::Read, 0, 16383, std::nullopt, {}},
    {"length", OperandKind::Length, field::kZ, field::kRa, Access::None, 0, 16384, std::nullopt, {}},
}, false, false, SetsFlag::Yes},
{"fill", Opcode::Fill, Engine::Codec, Word{0xff000007ff80007fU, 0xffffffffffffffffU}, {}, {
    {"to", OperandKind::Address, field::kX, field::kRx, Access::Write, 0, 16383, std::nullopt, {}},
    {"byte", OperandKind::Value, field::kY, field::kRc, Access::None, 0, 16777215, std::nullopt, {}},
    {"length", OperandKind::Length, field::kZ, field::kRa, Access::None, 0, 16384, std::nullopt, {}},
}, false, false, SetsFlag::No},
{"ntt", Opcode::Ntt, Engine::Arith, Word{0xfffc0007ffc07fU, 0x0U}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}},
    {"root", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 7, 1, {}},
}, false, false, SetsFlag::No},
{"intt", Opcode::Intt, Engine::Arith, Word{0xfffc0007ffc07fU, 0x0U}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}},
    {"root", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 7, 1, {}},
}, false, false, SetsFlag::No},
{"add", Opcode::Add, Engine::Arith, Word{0xffffff87f8007fU, 0xffffff0000000000U}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"c", OperandKind::Slot, field::kC, field::kRc, Access::Read, 0, 126, std::nullopt, {}},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}},
}, false, false, SetsFlag::WithBound},
{"sub", Opcode::Sub, Engine::Arith, Word{0xffffff87f8007fU, 0xffffff0000000000U}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"c", OperandKind::Slot, field::kC, field::kRc, Access::Read, 0, 126, std::nullopt, {}},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}},
}, false, false, SetsFlag::WithBound},
{"mul", Opcode::Mul, Engine::Arith, Word{0xfffffc007ff8187fU, 0xffffff000000ffffU}, {{"swap", 48, 0}, {"even", 16, 0}, {"odd", 32, 0}}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}},
    {"b", OperandKind::Slot, field::kX, field::kRx, Access::Read, 0, 126, std::nullopt, {}},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}},
}, false, false, SetsFlag::WithBound},
{"mac", Opcode::Mac, Engine::Arith, Word{0xfffffffffff8187fU, 0xffffff000000ffffU}, {{"swap", 48, 0}, {"even", 16, 0}, {"odd", 32, 0}}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}},
    {"b", OperandKind::Slot, field::kX, field::kRx, Access::Read, 0, 126, std::nullopt, {}},
    {"c", OperandKind::Slot, field::kC, field::kRc, Access::Read, 0, 126, std::nullopt, {}},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}},
}, false, false, SetsFlag::WithBound},
{"muli", Opcode::Muli, Engine::Arith, Word{0xfffffc007ff8187fU, 0xffffff000000ffffU}, {{"swap", 48, 0}, {"even", 16, 0}, {"odd", 32, 0}}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}},
    {"k", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}},
}, false, false, SetsFlag::WithBound},
{"maci", Opcode::Maci, Engine::Arith, Word{0xfffffffffff8187fU, 0xffffff000000ffffU}, {{"swap", 48, 0}, {"even", 16, 0}, {"odd", 32, 0}}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}},
    {"k", OperandKind::Value, field::kX, field::kRx, Access::None, 0, 16777215, std::nullopt, {}},
    {"c", OperandKind::Slot, field::kC, field::kRc, Access::Read, 0, 126, std::nullopt, {}},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}},
}, false, false, SetsFlag::WithBound},
{"check", Opcode::Check, Engine::Arith, Word{0x1fc000780007fU, 0xffffff0000000000U}, {}, {
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 1, 16777215, std::nullopt, {}},
}, false, false, SetsFlag::Yes},
{"scale", Opcode::Scale, Engine::Arith, Word{0xfffffc0007ffc57fU, 0xffffffffffffffffU}, {{"centred", 8, 0}, {"signed", 2, 0}}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}},
    {"factor", OperandKind::Constant, field::kX, Field{}, Access::None, 0, 16777215, std::nullopt, {}},
    {"bias", OperandKind::Constant, field::kY, Field{}, Access::None, 0, 16777215, std::nullopt, {}},
    {"width", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 24, std::nullopt, {}},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}},
}, false, false, SetsFlag::WithBound},
{"scale_add", Opcode::ScaleAdd, Engine::Arith, Word{0xffffffff87ffc57fU, 0xffffffffffffffffU}, {{"centred", 8, 0}, {"signed", 2, 0}}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}},
    {"factor", OperandKind::Constant, field::kX, Field{}, Access::None, 0, 16777215, std::nullopt, {}},
    {"bias", OperandKind::Constant, field::kY, Field{}, Access::None, 0, 16777215, std::nullopt, {}},
    {"width", OperandKind::Constant, field::kWidth, Field{}, Access::None, 1, 24, std::nullopt, {}},
    {"c", OperandKind::Slot, field::kC, field::kRc, Access::Read, 0, 126, std::nullopt, {}},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}},
}, false, false, SetsFlag::WithBound},
{"highbits", Opcode::Highbits, Engine::Arith, Word{0xfffffc0007fff87fU, 0xffffffffffU}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}},
    {"factor", OperandKind::Constant, field::kX, Field{}, Access::None, 0, 16777215, std::nullopt, {}},
    {"bias", OperandKind::Constant, field::kY, Field{}, Access::None, 0, 16777215, std::nullopt, {}},
    {"levels", OperandKind::Constant, field::kLevels, Field{}, Access::None, 1, 255, std::nullopt, {}},
}, false, false, SetsFlag::No},
{"usehint", Opcode::Usehint, Engine::Arith, Word{0xffffffff87fff87fU, 0xffffffffffU}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}},
    {"c", OperandKind::Slot, field::kC, field::kRc, Access::Read, 0, 126, std::nullopt, {}},
    {"factor", OperandKind::Constant, field::kX, Field{}, Access::None, 0, 16777215, std::nullopt, {}},
    {"bias", OperandKind::Constant, field::kY, Field{}, Access::None, 0, 16777215, std::nullopt, {}},
    {"levels", OperandKind::Constant, field::kLevels, Field{}, Access::None, 1, 255, std::nullopt, {}},
}, false, false, SetsFlag::No},
{"makehint", Opcode::Makehint, Engine::Arith, Word{0xffffffff87fff87fU, 0xffffffffffffffffU}, {}, {
    {"d", OperandKind::Slot, field::kD, field::kRd, Access::Write, 0, 126, std::nullopt, {}},
    {"a", OperandKind::Slot, field::kA, field::kRa, Access::Read, 0, 126, std::nullopt, {}},
    {"c", OperandKind::Slot, field::kC, field::kRc, Access::Read, 0, 126, std::nullopt, {}},
    {"factor", OperandKind::Constant, field::kX, Field{}, Access::None, 0, 16777215, std::nullopt, {}},
    {"bias", OperandKind::Constant, field::kY, Field{}, Access::None, 0, 16777215, std::nullopt, {}},
    {"levels", OperandKind::Constant, field::kLevels, Field{}, Access::None, 1, 255, std::nullopt, {}},
    {"bound", OperandKind::Constant, field::kZ, Field{}, Access::None, 0, 16777215, 0, {}},
}, false, false, SetsFlag::Yes},
