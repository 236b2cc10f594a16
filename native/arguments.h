// Checked access to what JavaScript passes in. JavaScript allocates every array, results included.
#pragma once

#include <napi.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <type_traits>

inline void require(bool holds, const char* what) {
  if (!holds) throw std::invalid_argument(std::string("The addon was called with a bad ") + what + ".");
}

template <class T>
struct Span {
  T* data = nullptr;
  size_t size = 0;

  T& operator[](size_t index) const { return data[index]; }
  T* begin() const { return data; }
  T* end() const { return data + size; }
};

// A typed array of `Number`, seen as records of type T. A record's fields are in the order that TypeScript packs them.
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

// The named fields of an object. Each array that is read is also put in `held`, to keep it alive.
class Fields {
 public:
  Fields(const Napi::Value& value, Napi::Array held) : held_(held) {
    require(value.IsObject(), "argument");
    object_ = value.As<Napi::Object>();
  }
  explicit Fields(const Napi::Value& value) : Fields(value, Napi::Array::New(value.Env())) {}

  Fields group(const char* name) const { return Fields(object_.Get(name), held_); }
  Napi::Array held() const { return held_; }

  template <class Number, class T = Number>
  Span<T> array(const char* name) {
    const Napi::Value value = object_.Get(name);
    held_.Set(held_.Length(), value);
    return arrayOf<Number, T>(value, name);
  }

  template <class Number, class T = Number>
  Span<T> array(const char* name, size_t size) {
    const Span<T> span = array<Number, T>(name);
    require(span.size == size, name);
    return span;
  }

  double number(const char* name, double min, double max) const {
    const Napi::Value value = object_.Get(name);
    require(value.IsNumber(), name);
    const double number = value.As<Napi::Number>().DoubleValue();
    require(number >= min && number <= max, name);
    return number;
  }

 private:
  Napi::Object object_;
  Napi::Array held_;
};

inline bool isIndex(int32_t index, size_t count) { return index >= 0 && static_cast<size_t>(index) < count; }

// Offsets that cut `total` items into consecutive runs.
inline void requireOffsets(Span<int32_t> offsets, size_t total, const char* name) {
  require(offsets.size > 0 && offsets[0] == 0 && static_cast<size_t>(offsets[offsets.size - 1]) == total, name);
  for (size_t i = 1; i < offsets.size; i++) require(offsets[i] >= offsets[i - 1], name);
}
