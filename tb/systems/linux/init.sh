#!/bin/sh
# The guest's only script. What it leaves in /out goes to the second serial port, for test_linux.py.
mkdir -p /proc /sys /dev /out
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
for module in uio uio_pdrv_genirq board; do insmod "/$module.ko"; done
cd /out || exit

# Interrupts, and the bytes that the DMA has moved to the core and from it.
counts() {
  engine=$(cat /sys/class/uio/uio1/maps/map0/addr)
  cat /sys/class/uio/uio0/event
  devmem $((engine + 0x100))
  devmem $((engine + 0x104))
}

# Returns once a signer that has been at its message for a while has been killed.
kill_a_signer() {
  start=$(counts | sed -n 2p)
  jali-sign sign key.sk /endless &
  while [ $(($(counts | sed -n 2p) - start)) -lt 100000 ] && kill -0 $!; do sleep 0.1; done
  kill -KILL $!
  wait $!
  echo $? >>killed
}

head -c 40001 /dev/urandom >message
jali-sign keygen key
counts >before
jali-sign sign key.sk message
counts >after

truncate -s 1G /endless
kill_a_signer
dump_core raw /dev/uio0 >unwiped
kill_a_signer
dump_core driver /dev/uio0 >next

for file in /vectors/*; do
  jali kat --backend uio --json "$file" >"kat-${file##*/}"
done

stty -F /dev/ttyS1 raw
tar c . >/dev/ttyS1
poweroff -f
