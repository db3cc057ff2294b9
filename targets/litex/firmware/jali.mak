# Adds the driver, its LiteX platform and the built-in programs to a LiteX firmware's Makefile:
# include this after common.mak, and link JALI_OBJECTS with --gc-sections.

JALI_PLATFORM := $(abspath $(dir $(lastword $(MAKEFILE_LIST))))
JALI_ROOT := $(abspath $(JALI_PLATFORM)/../../..)
JALI_SOURCES := $(wildcard $(JALI_ROOT)/host/driver/src/*.c) $(JALI_ROOT)/host/driver/platforms/mmio.c \
                $(JALI_ROOT)/build/host/runtime/jali_images.c $(JALI_PLATFORM)/jali_litex.c
JALI_OBJECTS := $(JALI_SOURCES:$(JALI_ROOT)/%.c=jali/%.o)

CFLAGS += -I$(JALI_PLATFORM) -I$(JALI_ROOT)/host/driver/include -I$(JALI_ROOT)/build/generated/include \
          -I$(JALI_ROOT)/isa/generated -ffunction-sections -fdata-sections

jali/%.o: $(JALI_ROOT)/%.c
	@mkdir -p $(@D)
	$(compile)

-include $(JALI_OBJECTS:.o=.d)
