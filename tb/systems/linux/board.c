/* A module for the guest, which has no device tree. It gives the stand-in's two blocks to the
 * kernel's generic UIO driver, as an overlay would. It also plays u-dma-buf, which Debian lacks. */
#include <linux/dma-mapping.h>
#include <linux/module.h>
#include <linux/pci.h>
#include <linux/platform_device.h>
#include <linux/uio_driver.h>

enum { BLOCK_BYTES = 0x10000, BUFFER_BYTES = 0x4000 };

static struct pci_dev* board;
static void* buffer;
static dma_addr_t buffer_address;

static ssize_t phys_addr_show(struct device* device, struct device_attribute* name, char* text) {
  return sysfs_emit(text, "%pad\n", &buffer_address);
}

static ssize_t size_show(struct device* device, struct device_attribute* name, char* text) {
  return sysfs_emit(text, "%d\n", BUFFER_BYTES);
}

static DEVICE_ATTR_RO(phys_addr);
static DEVICE_ATTR_RO(size);
static struct attribute* buffer_attrs[] = {&dev_attr_phys_addr.attr, &dev_attr_size.attr, NULL};
ATTRIBUTE_GROUPS(buffer);

static struct class buffers = {.name = "u-dma-buf", .dev_groups = buffer_groups};

static int map_buffer(struct file* file, struct vm_area_struct* area) {
  return dma_mmap_coherent(&board->dev, area, buffer, buffer_address, BUFFER_BYTES);
}

static const struct file_operations buffer_file = {.owner = THIS_MODULE, .mmap = map_buffer};

static int add_buffer(void) {
  const int major = register_chrdev(0, buffers.name, &buffer_file);
  buffer = dma_alloc_coherent(&board->dev, BUFFER_BYTES, &buffer_address, GFP_KERNEL);
  if (major < 0 || !buffer || class_register(&buffers)) return -ENOMEM;
  return PTR_ERR_OR_ZERO(device_create(&buffers, NULL, MKDEV(major, 0), NULL, "jali-buffer"));
}

static int add_block(int number, const char* name, long irq) {
  const struct uio_info info = {.name = name, .version = "1", .irq = irq};
  const struct resource registers =
      DEFINE_RES_MEM(pci_resource_start(board, 0) + number * BLOCK_BYTES, BLOCK_BYTES);
  return PTR_ERR_OR_ZERO(platform_device_register_resndata(NULL, "uio_pdrv_genirq", number,
                                                           &registers, 1, &info, sizeof info));
}

static int __init add_board(void) {
  board = pci_get_device(0x1234, 0x4a41, NULL);
  if (!board || pci_enable_device(board)) return -ENODEV;
  return add_block(0, "jali", board->irq) ?: add_block(1, "jali-dma", UIO_IRQ_NONE) ?: add_buffer();
}

module_init(add_board);
MODULE_LICENSE("GPL"); /* without which the kernel hides these functions */
