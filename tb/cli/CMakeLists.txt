jali_pytest(cli)
