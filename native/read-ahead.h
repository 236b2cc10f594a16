// Brings memory into the cache a little before it is needed, a few lines at a time between updates. Left to itself,
// the processor would stall at the start of each tile and leave the memory bus idle for the rest of it.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <unordered_map>
#include <vector>

class ReadAhead {
 public:
  static constexpr uintptr_t chunkBytes = 256;

  class Cursor {
   public:
    Cursor(const uintptr_t* next, const uintptr_t* limit) : next_(next), limit_(limit) {}
    const uintptr_t* next() const { return next_; }

    EIGEN_ALWAYS_INLINE void step() {
      if (next_ >= limit_) return;
      const char* chunk = reinterpret_cast<const char*>(*next_++);
      for (uintptr_t line = 0; line < chunkBytes; line += 64) {
#ifdef EIGEN_VECTORIZE_SSE
        _mm_prefetch(chunk + line, _MM_HINT_T1);
#else
        Eigen::internal::prefetch(reinterpret_cast<const float*>(chunk + line));
#endif
      }
    }

   private:
    const uintptr_t *next_, *limit_;
  };

  // While planning: the current instruction will use `count` records of an array, from `first` on.
  template <class T>
  void uses(const T* array, size_t first, size_t count = 1) {
    usesBytes(array, first * sizeof(T), count * sizeof(T));
  }

  void usesBytes(const void* array, size_t first, size_t count) {
    if (count == 0) return;
    std::vector<uint32_t>& lastUse = lastUse_[array];
    const uintptr_t base = reinterpret_cast<uintptr_t>(array), last = (first + count - 1) / chunkBytes;
    if (lastUse.size() <= last) lastUse.resize(2 * last + 1);
    for (uintptr_t chunk = first / chunkBytes; chunk <= last; chunk++) {
      if (lastUse[chunk] == 0 || chunks_.size() + 1 - lastUse[chunk] > stayChunks)
        chunks_.push_back(base + chunk * chunkBytes);
      lastUse[chunk] = uint32_t(chunks_.size() + 1);
    }
  }

  void endInstruction() { ends_.push_back(chunks_.size()); }

  // What may be fetched during an instruction, given how far the one before it came.
  Cursor during(size_t instruction, const uintptr_t* reached) const {
    const uintptr_t* own = chunks_.data() + (instruction ? ends_[instruction - 1] : 0);
    return {instruction ? std::max(reached, own) : own,
            chunks_.data() + std::min(chunks_.size(), ends_[instruction] + leadChunks)};
  }

 private:
  // How much is fetched ahead, and how much newer memory a chunk is expected to outlast, in a cache of 1 MB.
  static constexpr size_t leadChunks = 1200, stayChunks = 5000;

  std::unordered_map<const void*, std::vector<uint32_t>> lastUse_;
  std::vector<uintptr_t> chunks_;
  std::vector<size_t> ends_;
};
