// A zeroed array for the solver's state, on huge pages where Linux has them, which spares address translation.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

struct StateDeleter {
  void* block = nullptr;
  void operator()(void*) const { std::free(block); }
};

template <class T>
using StateArray = std::unique_ptr<T[], StateDeleter>;

template <class T>
StateArray<T> makeStateArray(size_t count) {
  // Aligned by hand: Electron's allocator ends the process when asked for an alignment this large.
  constexpr uintptr_t pageBytes = 2 << 20;
  const size_t bytes = (count * sizeof(T) / pageBytes + 1) * pageBytes;
  void* block = std::calloc(bytes + pageBytes, 1);
  if (!block) throw std::bad_alloc();
  T* array = reinterpret_cast<T*>((reinterpret_cast<uintptr_t>(block) + pageBytes - 1) & ~(pageBytes - 1));
#ifdef __linux__
  madvise(array, bytes, MADV_HUGEPAGE);
#endif
  return StateArray<T>(array, {block});
}
