# Constraints for the core by itself; in a design, the parent's clock takes their place.
# Not yet run in Vivado.

create_clock -name aclk -period 10.000 [get_ports aclk]

# One clock, and no false or multicycle path. The neighbours get 1 ns on each side of a port.
set_input_delay -clock aclk 1.000 [get_ports -filter {DIRECTION == IN && NAME != aclk}]
set_output_delay -clock aclk 1.000 [get_ports -filter {DIRECTION == OUT}]
