// The addon's own arrays. They start on a cache line, or if large on a huge page, which spares address translation.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

template <class T>
struct Span {
  T* data = nullptr;
  size_t size = 0;

  T& operator[](size_t index) const { return data[index]; }
  T* begin() const { return data; }
  T* end() const { return data + size; }
};

// It starts as zeros.
template <class T>
class Buffer : public Span<T> {
 public:
  Buffer() = default;

  explicit Buffer(size_t count) {
    // Aligned by hand: Electron's allocator ends the process when asked for an alignment as large as a huge page.
    constexpr size_t lineBytes = 64, pageBytes = 2 << 20;
    const size_t unit = count * sizeof(T) < pageBytes / 4 ? lineBytes : pageBytes;
    const size_t bytes = (count * sizeof(T) + unit - 1) / unit * unit;
    block_.reset(std::calloc(bytes + unit, 1));
    if (!block_) throw std::bad_alloc();
    this->data = reinterpret_cast<T*>((reinterpret_cast<uintptr_t>(block_.get()) + unit - 1) / unit * unit);
    this->size = count;
#ifdef __linux__
    if (unit == pageBytes) madvise(this->data, bytes, MADV_HUGEPAGE);
#endif
#ifdef __SANITIZE_ADDRESS__
    // Otherwise the padding would hide a step past either end.
    ASAN_POISON_MEMORY_REGION(block_.get(), bytes + unit);
    ASAN_UNPOISON_MEMORY_REGION(this->data, count * sizeof(T));
#endif
  }

 private:
  struct Free {
    void operator()(void* block) const { std::free(block); }
  };
  std::unique_ptr<void, Free> block_;
};
