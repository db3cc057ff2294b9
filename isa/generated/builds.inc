// Generated from isa/builds/*.toml by `./dev generate`. Do not edit.
Build{.name = "standard", .id = 0, .butterflies = 8, .fields = 4, .hash_lanes = 1, .keccak_buffers = true, .set_one_depth = 8, .arith_depth = 16, .program_words = 1024, .lock = false, .detection = false, .features = 7},
Build{.name = "compact", .id = 1, .butterflies = 2, .fields = 1, .hash_lanes = 1, .keccak_buffers = false, .set_one_depth = 4, .arith_depth = 8, .program_words = 1024, .lock = false, .detection = false, .features = 4},
Build{.name = "fast", .id = 2, .butterflies = 16, .fields = 4, .hash_lanes = 2, .keccak_buffers = true, .set_one_depth = 8, .arith_depth = 16, .program_words = 2048, .lock = false, .detection = false, .features = 7},
Build{.name = "secure", .id = 3, .butterflies = 8, .fields = 4, .hash_lanes = 1, .keccak_buffers = true, .set_one_depth = 8, .arith_depth = 16, .program_words = 1024, .lock = true, .detection = true, .features = 15},
