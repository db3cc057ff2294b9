# LiteX's builder runs this in the SoC's software/firmware folder.

all: firmware.bin

include ../include/generated/variables.mak
include $(SOC_DIRECTORY)/software/common.mak
include $(FIRMWARE_DIRECTORY)/jali.mak

CFLAGS += -flto
VPATH = $(FIRMWARE_DIRECTORY):$(CPU_DIRECTORY)
OBJECTS = crt0.o main.o $(JALI_OBJECTS)

firmware.bin: firmware.elf
	$(OBJCOPY) -O binary $< $@

firmware.elf: linker.ld $(OBJECTS)
	$(CC) $(LDFLAGS) -T $< -Wl,--gc-sections -o $@ $(OBJECTS) $(LIBS:%=-L../%) \
	  -Wl,--start-group $(LIBS:lib%=-l%) -Wl,--end-group

%.o: %.c
	$(compile)

%.o: %.S
	$(assemble)

-include main.d
