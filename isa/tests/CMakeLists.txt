jali_pytest(isa)
