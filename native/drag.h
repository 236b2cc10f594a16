// How much of the wind reaches the water. The laws are those of ADCIRC's wind.F and nodalattr.F.
#pragma once

#include "lanes.h"

// Garratt (1977).
LANES_INLINE Lanes garrattDrag(Lanes speed) { return 0.00075f + 0.000067f * speed; }

// In a lighter wind than this, each of Powell's laws is Garratt's.
constexpr float powellSectorsFromMps = 15.6f;

// Powell (2006): a law for each of the right, rear and left of the storm, blended between them.
LANES_INLINE Lanes powellDrag(Lanes speed, Lanes sectorDeg) {
  const auto rise = [](Lanes x, float from, float to) { return clamp01((x - from) * (1 / (to - from))); };
  const Lanes moderate = min(garrattDrag(speed), 0.002f), extreme = 0.001f * rise(speed, 35, 45);
  const Lanes right = moderate + extreme, rear = moderate - extreme;
  const Lanes left = min(moderate, 0.0018f) + 0.0027f * rise(speed, 25, 30) - 0.0035f * rise(speed, 30, 45);
  return left + (right - left) * rise(sectorDeg, 0, 40) + (rear - right) * rise(sectorDeg, 130, 170) +
         (left - rear) * rise(sectorDeg, 220, 260);
}

struct LandRoughness {
  // For wind blowing toward the east, then every 30° anticlockwise.
  float lengthM[12];
  // How much each metre of flood water takes off the length.
  float drownedPerM;
};

// The share of a marine wind that is left behind rough land (Westerink et al. 2008).
inline Lanes roughnessReduction(const LandRoughness& land, Lanes east, Lanes north, Lanes drag, Lanes waterM) {
  const Lanes bin = angleDeg(north, east) * (1.f / 30);
  Lanes landM = land.lengthM[0];
  for (int i = 0; i < 12; i++) landM = landM + (land.lengthM[(i + 1) % 12] - land.lengthM[i]) * clamp01(bin - float(i));
  const Lanes seaM = max(0.018f / 9.81f * drag * (east * east + north * north), 1e-12f);
  const Lanes logSea = roughLog2(seaM), logLand = roughLog2(min(max(landM - land.drownedPerM * waterM, seaM), 9.f));
  constexpr float logHeight = 3.321928f;  // 10 m
  return min(1.f, roughExp2(0.0706f * (logLand - logSea)) * (logHeight - logLand) / (logHeight - logSea));
}
