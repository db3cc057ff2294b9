/* Runs from ROM, in the BIOS's place. The symbols are those that LiteX's crt0.S needs. */
INCLUDE generated/output_format.ld
INCLUDE generated/regions.ld
ENTRY(_start)

MEMORY { whole_rom : ORIGIN = ORIGIN(rom), LENGTH = LENGTH(rom) + LENGTH(rom_tail) }

SECTIONS {
  .text : { KEEP(*crt0*(.text)) *(.text .text.* .rodata .rodata.* .srodata .srodata.*) . = ALIGN(4); } > whole_rom
  .data : { _fdata = .; *(.data .data.* .sdata .sdata.*) . = ALIGN(4); _edata = .; } > sram AT > whole_rom
  .bss : { _fbss = .; *(.bss .bss.* .sbss .sbss.*) . = ALIGN(4); _ebss = .; } > sram
  /DISCARD/ : { *(.eh_frame) }
}

_fdata_rom = LOADADDR(.data);
_fstack = ORIGIN(sram) + LENGTH(sram);
ASSERT(_fstack - _ebss >= 9K, "the stack, which holds the keys, needs 9 KiB")
