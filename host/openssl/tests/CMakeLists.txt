jali_pytest(provider JALI_PROVIDER=$<TARGET_FILE:jali_provider>)
