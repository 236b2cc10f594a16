// Deep water. Gravity waves set a short step here but need only a few operations, so wind, friction and
// advection are worked out every few steps and held. A deep node's velocity is just the mean of its triangles'.
#pragma once

#include "water.h"

struct DeepTerms {
  // Multiplied by g, the depth and the step.
  Gradients wave;
  // The cosine and sine of a step's Coriolis turn.
  float turnCos, turnSin;
  float depthM, stepS, friction;
  // The time until the slow forces are renewed, and the fastest advection that is stable over it.
  float slowStepS, maxRate;
  // A third, or zero on the open boundary, where inflow would make advection unstable.
  float advection;
  Gradients basis;
};

LANES_INLINE void renewSlowForces(const DeepTerms& t, const NodeState& a, const NodeState& b, const NodeState& c,
                                  ElementState& state) {
  const Lanes sumU = a.u + b.u + c.u, sumV = a.v + b.v + c.v;
  // Advection is held to what a slow step can carry, which only a jet on a very fine mesh exceeds.
  const auto rate = [&](float x, float y)
                        LAMBDA_INLINE { return min(max(t.advection * (sumU * x + sumV * y), -t.maxRate), t.maxRate); };
  const Lanes rateB = rate(t.basis.x1, t.basis.y1), rateC = rate(t.basis.x2, t.basis.y2);
  const Lanes depth = t.depthM + (a.level + b.level + c.level) * (1.f / 3), perDepth = roughInverse(depth);

  // Relaxing toward the nodes' mean velocity, as fast as water crosses the triangle, keeps advection stable.
  const Lanes mixing = max(abs(rateB), abs(rateC)) * t.slowStepS + 0.01f, third = depth * (1.f / 3);
  const Lanes fluxX = state.fluxX + mixing * (third * sumU - state.fluxX),
              fluxY = state.fluxY + mixing * (third * sumV - state.fluxY);

  const Lanes braking = t.friction * perDepth * roughLength(fluxX, fluxY);
  const Lanes accelX = perDepth * ((a.stressX + b.stressX + c.stressX) * (1.f / 3) - braking * perDepth * fluxX) +
                       rateB * (a.u - b.u) + rateC * (a.u - c.u);
  const Lanes accelY = perDepth * ((a.stressY + b.stressY + c.stressY) * (1.f / 3) - braking * perDepth * fluxY) +
                       rateB * (a.v - b.v) + rateC * (a.v - c.v);
  const float toFlux = t.depthM * t.stepS, halfSin = 0.5f * t.turnSin;
  state = {fluxX, fluxY, toFlux * (accelX + halfSin * accelY), toFlux * (accelY - halfSin * accelX)};
}

template <bool whole>
LANES_INLINE void stepDeepTriangle(const DeepTerms& t, const NodeState& a, const NodeState& b, const NodeState& c,
                                   ElementState& state) {
  if constexpr (whole) renewSlowForces(t, a, b, c, state);
  const Lanes fallB = a.head - b.head, fallC = a.head - c.head, fluxX = state.fluxX, fluxY = state.fluxY;
  state.fluxX = state.pushX + t.turnCos * fluxX + t.turnSin * fluxY + fallB * t.wave.x1 + fallC * t.wave.x2;
  state.fluxY = state.pushY + t.turnCos * fluxY - t.turnSin * fluxX + fallB * t.wave.y1 + fallC * t.wave.y2;
}

// What is renewed besides the level: nothing, what deep triangles read, or what shallow ones read too.
enum class Renewal { None, ForDeep, ForShallow };

template <Renewal renewal>
LANES_INLINE void stepDeepNode(const NodeTerms& n, const Inflows& inflows, NodeState& node) {
  Lanes riseX = 0.f, riseY = 0.f, fluxX = 0.f, fluxY = 0.f;
  inflows.forEach([&](const Inflow& in, const ElementState& e) LAMBDA_INLINE {
    riseX = riseX + e.fluxX * in.x;
    riseY = riseY + e.fluxY * in.y;
    if constexpr (renewal != Renewal::None) {
      fluxX = fluxX + e.fluxX * in.weight;
      fluxY = fluxY + e.fluxY * in.weight;
    }
  });
  raiseLevel(n, riseX + riseY, node);
  if constexpr (renewal == Renewal::None) return;

  // The weights give the velocity in still water.
  const Lanes thinning = n.meanDepthM * roughInverse(n.meanDepthM + node.level), u = fluxX * thinning,
              v = fluxY * thinning;
  node.peak = max(node.peak, node.level);
  node.u = u;
  node.v = v;
  if constexpr (renewal == Renewal::ForDeep) return;

  node.depth = node.level + n.depthM;
  const Lanes turning = node.depth * n.coriolis, braking = n.friction * roughLength(u, v);
  node.forceX = node.stressX + turning * v - braking * u;
  node.forceY = node.stressY - turning * u - braking * v;
}
