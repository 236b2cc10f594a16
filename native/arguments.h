// Checked access to what JavaScript passes in. JavaScript allocates every array, results included.
#pragma once

#include <napi.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "buffer.h"

inline void require(bool holds, const char* what) {
  if (!holds) throw std::invalid_argument(std::string("The addon was called with a bad ") + what + ".");
}

// A typed array of `Number`, seen as records of type T. A record's fields are in the order that TypeScript packs them.
// The view is good only until JavaScript next runs, as it may in any getter.
template <class Number, class T = Number>
Span<T> arrayOf(const Napi::Value& value, const char* name) {
  constexpr napi_typedarray_type type = std::is_same_v<Number, float>    ? napi_float32_array
                                        : std::is_same_v<Number, double> ? napi_float64_array
                                                                         : napi_int32_array;
  require(value.IsTypedArray() && value.As<Napi::TypedArray>().TypedArrayType() == type, name);
  auto array = value.As<Napi::TypedArrayOf<Number>>();
  const size_t bytes = array.ElementLength() * sizeof(Number);
  require(bytes % sizeof(T) == 0, name);
  return {reinterpret_cast<T*>(array.Data()), bytes / sizeof(T)};
}

template <class A, class B>
void requireApart(Span<A> a, Span<B> b, const char* name) {
  const auto at = [](const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); };
  require(std::max(at(a.begin()), at(b.begin())) >= std::min(at(a.end()), at(b.end())), name);
}

// Whether records that are made of `Number` hold neither NaN nor infinity.
template <class Number, class T>
bool allFinite(Span<T> records) {
  const Number* first = reinterpret_cast<const Number*>(records.begin());
  return std::all_of(first, first + records.size * (sizeof(T) / sizeof(Number)),
                     [](Number value) { return std::isfinite(value); });
}

// The named fields of an object.
class Fields {
 public:
  explicit Fields(const Napi::Value& value) {
    require(value.IsObject(), "argument");
    object_ = value.As<Napi::Object>();
  }

  Napi::Value value(const char* name) const { return object_.Get(name); }
  Fields group(const char* name) const { return Fields(value(name)); }

  // Inputs are copied, so that JavaScript can neither change nor free them once they have been checked.
  template <class Number, class T = Number>
  Buffer<T> copy(const char* name) const {
    const Span<T> given = arrayOf<Number, T>(value(name), name);
    Buffer<T> own(given.size);
    if (given.size > 0) std::memcpy(own.data, given.data, given.size * sizeof(T));
    return own;
  }

  // A copy whose numbers are all finite. The kernel's limiters could turn any others into a plausible result.
  template <class Number, class T = Number>
  Buffer<T> array(const char* name) const {
    Buffer<T> own = copy<Number, T>(name);
    if constexpr (std::is_floating_point_v<Number>) require(allFinite<Number>(own), name);
    return own;
  }

  template <class Number, class T = Number>
  Buffer<T> array(const char* name, size_t size) const {
    Buffer<T> own = array<Number, T>(name);
    require(own.size == size, name);
    return own;
  }

  double number(const char* name, double min, double max) const {
    const Napi::Value given = value(name);
    require(given.IsNumber(), name);
    const double number = given.As<Napi::Number>().DoubleValue();
    require(number >= min && number <= max, name);
    return number;
  }

  int count(const char* name, int max) const {
    const double given = number(name, 1, max);
    require(given == std::floor(given), name);
    return int(given);
  }

 private:
  Napi::Object object_;
};

// Arrays that threads write to while JavaScript runs. They must be in shared memory, which cannot be detached or
// shrunk.
class SharedArrays {
 public:
  template <class Number, class T = Number>
  Span<T> hold(const Fields& fields, const char* name, double size) {
    const Napi::Value value = fields.value(name);
    const Span<T> span = arrayOf<Number, T>(value, name);
    napi_value memory = nullptr;
    napi_get_typedarray_info(value.Env(), value, nullptr, nullptr, nullptr, &memory, nullptr);
    require(span.size == size && !Napi::Value(value.Env(), memory).IsArrayBuffer(), name);
    for (const auto& other : held_) requireApart(span, other.second, name);
    held_.emplace_back(Napi::Persistent(value.As<Napi::Object>()),
                       Span<char>{reinterpret_cast<char*>(span.data), span.size * sizeof(T)});
    return span;
  }

 private:
  std::vector<std::pair<Napi::ObjectReference, Span<char>>> held_;
};

inline bool isIndex(int32_t index, size_t count) { return index >= 0 && static_cast<size_t>(index) < count; }

// Offsets that cut `total` items into consecutive runs.
inline void requireOffsets(Span<int32_t> offsets, size_t total, const char* name) {
  require(offsets.size > 0 && offsets[0] == 0 && static_cast<size_t>(offsets[offsets.size - 1]) == total, name);
  for (size_t i = 1; i < offsets.size; i++) require(offsets[i] >= offsets[i - 1], name);
}
