jali_pytest(python PYTHONPATH=${PROJECT_BINARY_DIR}/host/python)
