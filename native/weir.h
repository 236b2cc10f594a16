#pragma once

#include "water.h"

struct WeirTerms {
  float crestM, supercritical, subcritical, response;
  float depthM[2], maxFlowPerM[2];
};

// Flow over a broad-crested weir, by ADCIRC's formulas (weir_boundary.F90). The discharge has just enough inertia to
// be stable, and meets a resistance that makes those formulas its steady state. An outer weir's `back` is its `front`.
inline void stepWeir(const WeirTerms& w, const NodeState& front, const NodeState& back, ElementState& state) {
  const NodeState* behind = &back == &front ? nullptr : &back;
  constexpr float leastHeadM = 0.04f;
  const auto headOf = [&](const NodeState& node, float depthM) {
    return select(node.level + depthM > dryM, max(node.level - w.crestM, 0.f), 0.f);
  };
  const Lanes headFront = headOf(front, w.depthM[0]), headBehind = behind ? headOf(*behind, w.depthM[1]) : 0.f;
  const Lanes high = max(headFront, headBehind), low = min(headFront, headBehind), critical = high * (2.f / 3);

  // Q² over the fall: (C h₂)² 2g when drowned, and C² g (⅔h₁)³ / fall when free.
  const Lanes conveyance =
      select(low > critical, 2 * gravity * w.subcritical * w.subcritical * low * low,
             gravity * w.supercritical * w.supercritical * critical * critical * critical / max(high - low, 1e-6f));
  const Lanes free = state.fluxX + w.response * (headFront - headBehind);
  const Lanes flow = free / (0.5f + sqrt(0.25f + w.response * abs(free) / max(conveyance, 1e-12f)));
  const Lanes mostOut = w.maxFlowPerM[0] * max(front.level + (w.depthM[0] - dryM), 0.f);
  const Lanes mostBack = behind ? w.maxFlowPerM[1] * max(behind->level + (w.depthM[1] - dryM), 0.f) : 0.f;
  state.fluxX = select(high > leastHeadM, max(min(flow, mostOut), -mostBack), 0.f);
}
