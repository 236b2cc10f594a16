#include <napi.h>

#if defined(_M_X64)
#include <intrin.h>
#endif

void exportLinearAlgebra(Napi::Env env, Napi::Object exports);
void exportSolver(Napi::Env env, Napi::Object exports);

// The widest build that both the processor and the operating system can run.
static const char* widestSupported() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
    return "avx512";
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return "avx2";
#elif defined(_M_X64)
  int basic[4], extended[4];
  __cpuid(basic, 1);
  __cpuidex(extended, 7, 0);
  const auto has = [](unsigned long long flags, unsigned long long wanted) { return (flags & wanted) == wanted; };
  if (has(basic[2], 1u << 12 | 1u << 27)) {  // FMA, OSXSAVE
    if (has(_xgetbv(0), 0xe6) && has(extended[1], 1u << 16 | 1u << 17 | 1u << 30 | 1u << 31)) return "avx512";
    if (has(_xgetbv(0), 0x06) && has(extended[1], 1u << 5)) return "avx2";
  }
#endif
  return "baseline";
}

static Napi::Object initialise(Napi::Env env, Napi::Object exports) {
  exports.Set("widestSupported", widestSupported());
  exportLinearAlgebra(env, exports);
  exportSolver(env, exports);
  return exports;
}

NODE_API_MODULE(highwater, initialise)
