// One float for each storm of a batch, in the widest vector that this build has. Eigen's packets make it portable.
#pragma once

#include <Eigen/Core>
#include <atomic>
#include <cstdint>

#define LANES_INLINE EIGEN_ALWAYS_INLINE
#ifdef __GNUC__
#define LAMBDA_INLINE __attribute__((always_inline))
#else
#define LAMBDA_INLINE
#endif

namespace packet = Eigen::internal;

struct Lanes {
  using Packet = packet::packet_traits<float>::type;
  static constexpr int count = packet::packet_traits<float>::size;

  Packet value;

  Lanes() = default;
  LANES_INLINE Lanes(const Packet& value) : value(value) {}
  LANES_INLINE Lanes(float all) : value(packet::pset1<Packet>(all)) {}
};

// The same numbers, one at a time.
struct alignas(Lanes) LaneArray {
  float lane[Lanes::count];

  LaneArray() = default;
  LANES_INLINE LaneArray(Lanes lanes) { packet::pstore(lane, lanes.value); }
  LANES_INLINE operator Lanes() const { return packet::pload<Lanes::Packet>(lane); }
  LANES_INLINE float& operator[](int index) { return lane[index]; }
  LANES_INLINE float operator[](int index) const { return lane[index]; }
};

LANES_INLINE Lanes operator+(Lanes a, Lanes b) { return packet::padd(a.value, b.value); }
LANES_INLINE Lanes operator-(Lanes a, Lanes b) { return packet::psub(a.value, b.value); }
LANES_INLINE Lanes operator*(Lanes a, Lanes b) { return packet::pmul(a.value, b.value); }
LANES_INLINE Lanes operator/(Lanes a, Lanes b) { return packet::pdiv(a.value, b.value); }
LANES_INLINE Lanes operator-(Lanes a) { return Lanes(0.f) - a; }

LANES_INLINE Lanes min(Lanes a, Lanes b) { return packet::pmin(a.value, b.value); }
LANES_INLINE Lanes max(Lanes a, Lanes b) { return packet::pmax(a.value, b.value); }
LANES_INLINE Lanes clamp01(Lanes a) { return min(max(a, 0.f), 1.f); }
LANES_INLINE Lanes abs(Lanes a) { return packet::pabs(a.value); }
LANES_INLINE Lanes sqrt(Lanes a) { return packet::psqrt(a.value); }
LANES_INLINE Lanes floor(Lanes a) { return packet::pfloor(a.value); }

// Good to 0.04% or better, and several times faster than division. For coefficients, never for conserved amounts.
#if defined(EIGEN_VECTORIZE_AVX512)
LANES_INLINE Lanes roughInverse(Lanes a) { return _mm512_rcp14_ps(a.value); }
LANES_INLINE Lanes roughInverseRoot(Lanes a) { return _mm512_rsqrt14_ps(a.value); }
#elif defined(EIGEN_VECTORIZE_AVX)
LANES_INLINE Lanes roughInverse(Lanes a) { return _mm256_rcp_ps(a.value); }
LANES_INLINE Lanes roughInverseRoot(Lanes a) { return _mm256_rsqrt_ps(a.value); }
#else
LANES_INLINE Lanes roughInverse(Lanes a) { return 1.f / a; }
LANES_INLINE Lanes roughInverseRoot(Lanes a) { return 1.f / sqrt(a); }
#endif
LANES_INLINE Lanes roughLength(Lanes x, Lanes y) {
  const Lanes square = x * x + (y * y + 1e-30f);
  return square * roughInverseRoot(square);
}

// `any` is for skipping work only. What is skipped must leave the lanes outside the mask exactly as they are, so that
// no storm depends on which others share its batch.
#if defined(EIGEN_VECTORIZE_AVX512)
struct Mask {
  __mmask16 bits;
};
LANES_INLINE Mask operator<(Lanes a, Lanes b) { return {_mm512_cmp_ps_mask(a.value, b.value, _CMP_LT_OQ)}; }
LANES_INLINE Lanes select(Mask mask, Lanes yes, Lanes no) {
  return _mm512_mask_blend_ps(mask.bits, no.value, yes.value);
}
LANES_INLINE bool any(Mask mask) { return mask.bits != 0; }
#else
struct Mask {
  Lanes::Packet bits;
};
LANES_INLINE Mask operator<(Lanes a, Lanes b) { return {packet::pcmp_lt(a.value, b.value)}; }
LANES_INLINE Lanes select(Mask mask, Lanes yes, Lanes no) { return packet::pselect(mask.bits, yes.value, no.value); }
LANES_INLINE bool any(Mask mask) { return packet::predux_any(mask.bits); }
#endif
LANES_INLINE Mask operator>(Lanes a, Lanes b) { return b < a; }

using IntegerPacket = packet::unpacket_traits<Lanes::Packet>::integer_packet;

// A positive float's bits, read as a number: its logarithm to base 2, with straight lines between powers of two.
LANES_INLINE Lanes linearLog2(Lanes a) {
  return Lanes(packet::pcast<IntegerPacket, Lanes::Packet>(packet::preinterpret<IntegerPacket>(a.value))) * 0x1p-23f -
         127.f;
}

// These bend those lines with a cubic, and are good to 0.1%.
LANES_INLINE Lanes roughLog2(Lanes a) {
  const Lanes straight = linearLog2(a), part = straight - floor(straight);
  return straight + part * (1.f - part) * (0.42286f - 0.15639f * part);
}
LANES_INLINE Lanes roughExp2(Lanes a) {
  const Lanes part = a - floor(a), bits = (a + 127.f - part * (1.f - part) * (0.30411f + 0.07824f * part)) * 0x1p23f;
  return packet::preinterpret<Lanes::Packet>(packet::pcast<Lanes::Packet, IntegerPacket>(bits.value));
}

struct alignas(Lanes) LaneIndices {
  int32_t lane[Lanes::count];

  LANES_INLINE explicit LaneIndices(Lanes whole) {
    packet::pstore(reinterpret_cast<float*>(lane),
                   packet::preinterpret<Lanes::Packet>(packet::pcast<Lanes::Packet, IntegerPacket>(whole.value)));
    // Reading the indices back from memory is faster than picking them out of the register.
    std::atomic_signal_fence(std::memory_order_seq_cst);
  }
};

// Each lane has its own place in a table of rows of four floats, and goes `share` of the way from there to the next
// row. Whole loads and a transpose are several times faster than the processor's gather instructions.
LANES_INLINE void interpolateRows(const float* table, const LaneIndices& from, Lanes share, Lanes (&columns)[4]) {
#if defined(EIGEN_VECTORIZE_AVX)
  // Each four floats of `mixed` are the row of one lane: `lane`, and every fourth after it.
  const auto bothRows = [&](int lane) LAMBDA_INLINE { return _mm256_loadu_ps(table + from.lane[lane]); };
#if defined(EIGEN_VECTORIZE_AVX512)
#define WIDE(name) _mm512_##name
  const auto mixed = [&](int lane, Lanes own) LAMBDA_INLINE {
    const __m512 a = _mm512_insertf32x8(_mm512_castps256_ps512(bothRows(lane)), bothRows(lane + 4), 1);
    const __m512 b = _mm512_insertf32x8(_mm512_castps256_ps512(bothRows(lane + 8)), bothRows(lane + 12), 1);
    const Lanes row = _mm512_shuffle_f32x4(a, b, 0x88), next = _mm512_shuffle_f32x4(a, b, 0xdd);
    return (row + own * (next - row)).value;
  };
#else
#define WIDE(name) _mm256_##name
  const auto mixed = [&](int lane, Lanes own) LAMBDA_INLINE {
    const __m256 a = bothRows(lane), b = bothRows(lane + 4);
    const Lanes row = _mm256_permute2f128_ps(a, b, 0x20), next = _mm256_permute2f128_ps(a, b, 0x31);
    return (row + own * (next - row)).value;
  };
#endif
  const Lanes::Packet a = mixed(0, WIDE(permute_ps)(share.value, 0x00)),
                      b = mixed(1, WIDE(permute_ps)(share.value, 0x55));
  const Lanes::Packet c = mixed(2, WIDE(permute_ps)(share.value, 0xaa)),
                      d = mixed(3, WIDE(permute_ps)(share.value, 0xff));
  const Lanes::Packet lowAB = WIDE(unpacklo_ps)(a, b), highAB = WIDE(unpackhi_ps)(a, b);
  const Lanes::Packet lowCD = WIDE(unpacklo_ps)(c, d), highCD = WIDE(unpackhi_ps)(c, d);
  columns[0] = WIDE(shuffle_ps)(lowAB, lowCD, 0x44);
  columns[1] = WIDE(shuffle_ps)(lowAB, lowCD, 0xee);
  columns[2] = WIDE(shuffle_ps)(highAB, highCD, 0x44);
  columns[3] = WIDE(shuffle_ps)(highAB, highCD, 0xee);
#undef WIDE
#else
  static_assert(Lanes::count == 4);
  const LaneArray shares = share;
  packet::PacketBlock<Lanes::Packet, 4> block;
  for (int lane = 0; lane < 4; lane++) {
    const Lanes row = packet::ploadu<Lanes::Packet>(table + from.lane[lane]);
    const Lanes next = packet::ploadu<Lanes::Packet>(table + from.lane[lane] + 4);
    block.packet[lane] = (row + shares[lane] * (next - row)).value;
  }
  packet::ptranspose(block);
  for (int column = 0; column < 4; column++) columns[column] = block.packet[column];
#endif
}

// The angle of (x, y) in degrees, from 0 to 360, to within 0.001°: Abramowitz and Stegun (1964), 4.4.47.
LANES_INLINE Lanes angleDeg(Lanes y, Lanes x) {
  const Lanes t = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 1e-20f), s = t * t;
  Lanes angle =
      57.29578f * t * (0.9998660f + s * (-0.3302995f + s * (0.1801410f + s * (-0.0851330f + s * 0.0208351f))));
  angle = select(abs(y) > abs(x), 90.f - angle, angle);
  angle = select(x < 0.f, 180.f - angle, angle);
  return select(y < 0.f, 360.f - angle, angle);
}
