// Shallow water, where surge is made and land floods. As in ADCIRC, each node has a momentum equation of its own, and
// a triangle's flux follows its own while relaxing toward its nodes'.
#pragma once

#include "water.h"

struct ShallowTerms {
  Gradients basis;
  float thirdStepS;
  // The least share of the way that the flux goes toward the nodes' in a step.
  float relaxation;
  // One over the sum of corner depths at which this step would stop being stable.
  float perStableDepth;
  // A third, or zero on the open boundary, where inflow would make advection unstable.
  float advection;
  // A third of the rate at which its nodes' velocities are drawn toward their mean.
  float mixing;
  // What a unit of outflow takes off each corner's depth in one step, over the share that it may take.
  float drain[3];
};

// Cf grows by (1 + (breakM / H)^theta)^(gamma / theta) in shallow water.
struct HybridFriction {
  float log2BreakM, theta, gammaOverTheta;
  // Deeper than this it does not grow.
  float reachM;
};

// A triangle at the water's edge. It is all zero in lanes where the triangle is well under water.
struct ShoreState {
  // The share of the flow that a drying corner holds back.
  Lanes blocked;
  // The water and the momentum of its wet corners.
  Lanes depth, momentumX, momentumY;
};

// True where the triangle is at the water's edge in any lane. Only then is `shore` written.
LANES_INLINE bool stepShallowTriangle(const ShallowTerms& t, const NodeState& a, const NodeState& b, const NodeState& c,
                                      ElementState& state, ShoreState& shore) {
  const auto [x1, y1, x2, y2] = t.basis;
  const Lanes depthA = a.depth, depthB = b.depth, depthC = c.depth;
  const Lanes depthSum = depthA + depthB + depthC, sumU = a.u + b.u + c.u, sumV = a.v + b.v + c.v;
  const Lanes rateB = t.advection * (sumU * x1 + sumV * y1), rateC = t.advection * (sumU * x2 + sumV * y2);
  const Lanes fallB = gravity * (a.head - b.head), fallC = gravity * (a.head - c.head);
  const Lanes accelX = fallB * x1 + fallC * x2 + rateB * (a.u - b.u) + rateC * (a.u - c.u);
  const Lanes accelY = fallB * y1 + fallC * y2 + rateB * (a.v - b.v) + rateC * (a.v - c.v);

  // The flux relaxes no slower than friction acts. A step is stable while load + relaxation / 2 < 1, and water too
  // deep for that gets extra inertia, which leaves its volume and its static slope as they are.
  const Lanes load = depthSum * t.perStableDepth + 1e-9f;
  const Lanes wanted = max((a.braking + b.braking + c.braking) * t.thirdStepS, t.relaxation);
  const Lanes relaxation = min(min(wanted, 1.f), max(2.f - 2.f * load, 0.1f));
  const Lanes kick = t.thirdStepS * min(0.95f * roughInverse(load), 1.f);
  const Lanes kept = 1.f - relaxation, taken = relaxation * (1.f / 3);
  const Lanes fluxX = kept * state.fluxX + taken * (depthA * a.u + depthB * b.u + depthC * c.u) +
                      kick * (depthSum * accelX + a.forceX + b.forceX + c.forceX);
  const Lanes fluxY = kept * state.fluxY + taken * (depthA * a.v + depthB * b.v + depthC * c.v) +
                      kick * (depthSum * accelY + a.forceY + b.forceY + c.forceY);
  state = {fluxX, fluxY, accelX + t.mixing * sumU, accelY + t.mixing * sumV};

  const Lanes intoB = fluxX * x1 + fluxY * y1, intoC = fluxX * x2 + fluxY * y2;
  const Lanes takeA = (intoB + intoC) * t.drain[0], takeB = intoB * t.drain[1], takeC = intoC * t.drain[2];
  const Lanes least = min(min(depthA, depthB), depthC);
  if (!any(min(min(depthA - takeA, depthB + takeB), min(depthC + takeC, least - dryM)) < dryM)) return false;
  const auto allowed = [](Lanes take, Lanes depth) {
    return select(depth - take < dryM, select(take > 0.f, clamp01((depth - dryM) / take), 1.f), 1.f);
  };
  const Lanes flowing = min(min(allowed(takeA, depthA), allowed(-takeB, depthB)), allowed(-takeC, depthC));
  state = {flowing * fluxX, flowing * fluxY, flowing * state.pushX, flowing * state.pushY};
  const auto wetPart = [&](Lanes depth) { return select(least - dryM < dryM, max(depth - wetM, 0.f), 0.f); };
  const Lanes wetA = wetPart(depthA), wetB = wetPart(depthB), wetC = wetPart(depthC);
  shore = {1.f - flowing, wetA + wetB + wetC, wetA * a.u + wetB * b.u + wetC * c.u,
           wetA * a.v + wetB * b.v + wetC * c.v};
  return true;
}

LANES_INLINE Lanes shallowFriction(const NodeTerms& n, const HybridFriction& hybrid, Lanes depth) {
  if (n.manning > 0) return max(n.manning * roughExp2(roughLog2(depth) * (-1.f / 3)), n.friction);
  const Mask reached = depth < hybrid.reachM;
  if (!any(reached)) return n.friction;
  // log₂(1 + 2^x) is the greater of x and 0, plus a bump around x = 0. The fourth power follows it to within 0.03.
  const Lanes x = hybrid.theta * (hybrid.log2BreakM - roughLog2(depth)), near = max(1.f - abs(x) * (1 / 8.f), 0.f);
  return n.friction *
         select(reached, roughExp2(hybrid.gammaOverTheta * (max(x, 0.f) + near * near * near * near)), 1.f);
}

// `shoreOf` gives an element's ShoreState, or null where it is not at the water's edge.
template <class ShoreOf>
LANES_INLINE void stepShallowNode(const NodeTerms& n, const HybridFriction& hybrid, const Inflows& inflows,
                                  bool atShore, ShoreOf shoreOf, NodeState& node) {
  // A node takes on its triangles' extra inertia. If it ran ahead of their flux, it would feed every seiche.
  Lanes lightness = 1.f, perStepS = n.perStepS;
  if (any(node.level > n.heavyLevelM)) {
    const Lanes heaviness = 1.f + max(node.level - n.heavyLevelM, 0.f) / n.heavyDepthM;
    lightness = 1.f / heaviness;
    perStepS = perStepS * heaviness;
  }
  const Lanes stepS = n.stepS * lightness, turnSin = n.turnSin * lightness;
  const Lanes depth = node.depth, feltDepth = max(depth, wetM), stepPerDepth = stepS * roughInverse(feltDepth);
  const Lanes friction = shallowFriction(n, hybrid, feltDepth) * stepPerDepth;

  Lanes riseX = 0.f, riseY = 0.f, accelX = 0.f, accelY = 0.f;
  inflows.forEach([&](const Inflow& in, const ElementState& e) LAMBDA_INLINE {
    riseX = riseX + e.fluxX * in.x;
    riseY = riseY + e.fluxY * in.y;
    accelX = accelX + e.pushX * in.weight;
    accelY = accelY + e.pushY * in.weight;
  });
  Lanes moving = 1.f, borrowedU = 0.f, borrowedV = 0.f;
  if (atShore) {
    ShoreState sum = {0.f, 1e-6f, 0.f, 0.f};
    for (const Inflow* in = inflows.first; in < inflows.last; in++) {
      const ShoreState* shore = shoreOf(in->element);
      if (!shore) continue;
      sum = {sum.blocked + shore->blocked * in->weight, sum.depth + shore->depth, sum.momentumX + shore->momentumX,
             sum.momentumY + shore->momentumY};
    }
    // The node feels only the triangles through which water flows, and stands still where there are none.
    const Lanes flowing = max(1.f - sum.blocked, 1e-3f), wet = clamp01(depth * (1 / dryM) - 1.f);
    accelX = accelX / flowing;
    accelY = accelY / flowing;
    moving = wet * min(3.f * flowing, 1.f);
    // A dry node takes the velocity of the water beside it, so that the shore does not drag on the flow.
    borrowedU = (1.f - wet) * sum.momentumX / sum.depth;
    borrowedV = (1.f - wet) * sum.momentumY / sum.depth;
  }
  raiseLevel(n, riseX + riseY, node);

  const Lanes windStep = windGrip(depth) * stepPerDepth, kept = n.turnCos - n.mixing * lightness;
  Lanes freeU = kept * node.u + turnSin * node.v + windStep * node.stressX + stepS * accelX;
  Lanes freeV = kept * node.v - turnSin * node.u + windStep * node.stressY + stepS * accelY;
  if (n.edge == NodeTerms::Wall) {
    const Lanes along = freeU * n.edgeTerms[0] + freeV * n.edgeTerms[1];
    freeU = along * n.edgeTerms[0];
    freeV = along * n.edgeTerms[1];
  }

  // Friction is implicit: (1 + k|u|) u = free. With D = 1 + k|u| and loss = k|free|, D² − D = loss.
  const Lanes loss = friction * roughLength(freeU, freeV), root = 0.25f + loss;
  const Lanes perDamping = roughInverse(0.5f + root * roughInverseRoot(root)), excess = loss * perDamping;
  const Lanes scale = moving * max(1.f - excess * perDamping, 0.f);
  const Lanes u = scale * (n.turnCos * freeU + turnSin * freeV), v = scale * (n.turnCos * freeV - turnSin * freeU);

  const Lanes braking = excess * perStepS, newDepth = max(node.level + n.depthM, 0.f), grip = windGrip(newDepth);
  // The flux is depth times velocity, so it also gains the velocity times the rate at which the depth grows.
  const Lanes gain = (newDepth - depth) * n.perStepS - braking * newDepth, turning = n.coriolis * newDepth;
  node.forceX = grip * node.stressX + turning * v + gain * u;
  node.forceY = grip * node.stressY - turning * u + gain * v;
  node.braking = braking;
  node.depth = newDepth;
  node.peak = max(node.peak, node.level);
  node.u = u + borrowedU;
  node.v = v + borrowedV;
}
