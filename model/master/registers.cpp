#include "model/master/registers.hpp"

#include "isa/generated/jali_ring.h"

namespace jali::model {

bool RingRegisters::accepts(const Write& write) const {
  const bool empty = head_ == tail_;
  switch (write.address) {
    case JALI_RING_REG_ADDRESS_LOW:
      return empty && write.data % JALI_RING_SLOT_BYTES == 0;
    case JALI_RING_REG_ADDRESS_HIGH:
      return empty;
    case JALI_RING_REG_LAST:
      return empty && write.data < JALI_RING_MOST_SLOTS;
    case JALI_RING_REG_TAIL:
      return write.data <= last_;
    case JALI_RING_REG_STOP:
      return write.data < JALI_RING_MOST_SLOTS;
    case JALI_RING_REG_IRQ_ENABLE:
    case JALI_RING_REG_IRQ_PENDING:
    case JALI_RING_REG_STOP_ALL:
    case JALI_RING_REG_LOST:
      return true;
    default:
      return false;
  }
}

std::optional<std::uint32_t> RingRegisters::read(std::uint16_t address) const {
  switch (address) {
    case JALI_RING_REG_ADDRESS_LOW:
      return low_;
    case JALI_RING_REG_ADDRESS_HIGH:
      return high_;
    case JALI_RING_REG_LAST:
      return last_;
    case JALI_RING_REG_HEAD:
      return head_;
    case JALI_RING_REG_TAIL:
      return tail_;
    case JALI_RING_REG_IRQ_ENABLE:
      return irq_enable_;
    case JALI_RING_REG_IRQ_PENDING:
      return irq_pending_;
    case JALI_RING_REG_LOST:
      return lost_;
    default:
      return std::nullopt;
  }
}

void RingRegisters::apply(const Write& write) {
  const bool bit = (write.data & 1U) != 0;
  const bool has_job = head_ != tail_;
  switch (write.address) {
    case JALI_RING_REG_ADDRESS_LOW:
      low_ = write.data;
      break;
    case JALI_RING_REG_ADDRESS_HIGH:
      high_ = write.data;
      break;
    case JALI_RING_REG_LAST:
      last_ = write.data;
      head_ = tail_ = 0;
      break;
    case JALI_RING_REG_TAIL:
      tail_ = write.data;
      break;
    case JALI_RING_REG_IRQ_ENABLE:
      irq_enable_ = bit;
      break;
    case JALI_RING_REG_IRQ_PENDING:
      irq_pending_ &= !bit;
      break;
    case JALI_RING_REG_STOP:
      stop_ |= has_job && write.data == head_;
      break;
    case JALI_RING_REG_STOP_ALL:
      stop_ |= has_job;
      if (has_job) tail_ = next();
      break;
    default:
      lost_ &= !bit;
  }
}

void RingRegisters::tick(const std::optional<Write>& write, const std::optional<End>& end) {
  waiting_.reset();
  if (head_ != tail_ && !end) {
    waiting_ = (std::uint64_t{high_} << 32) | (low_ + (head_ * JALI_RING_SLOT_BYTES));
  }
  if (accepted_) apply(*accepted_);
  accepted_ = write;
  if (!end) return;
  head_ = next();
  stop_ = false;
  irq_pending_ |= !end->quiet;
  lost_ |= end->lost;
}

}  // namespace jali::model
