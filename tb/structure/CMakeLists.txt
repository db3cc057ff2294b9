jali_pytest(structure)
