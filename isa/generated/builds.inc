// Generated from isa/builds/*.toml by `./dev generate`. Do not edit.
Build{.name = "standard", .id = 0, .butterflies = 8, .fields = 4, .hash_lanes = 1, .keccak_buffers = true, .set_one_depth = 8, .arith_depth = 16, .program_words = 1024, .features = 7},
