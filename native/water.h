// The state of the water, and the terms that core/surge/builtin/pack-*.ts work out for stepping it.
// Nodes hold the level; triangles hold the flux that moves water between nodes. docs/solver.md gives the equations.
#pragma once

#include <cstdint>

#include "lanes.h"

constexpr float gravity = 9.81f;
// A node keeps this much water back, and counts as wet once it has twice as much.
constexpr float dryM = 0.05f, wetM = 2 * dryM;

struct NodeState {
  // `barometer` is the level that the air's pressure alone would hold up, and `head` the level less that.
  Lanes level, head, barometer, peak, stressX, stressY, u, v;
  // The rest is only for nodes that have a shallow triangle. Other nodes never bring it into the cache.
  Lanes depth;
  // Wind, friction and Coriolis forces on the water column, over the water's density.
  Lanes forceX, forceY;
  // The rate at which friction slows shallow water.
  Lanes braking;
};

struct ElementState {
  // A weir keeps its whole discharge in fluxX.
  Lanes fluxX, fluxY;
  // Shallow: the acceleration that the triangle hands to its nodes. Deep: what slow forces add to its flux each step.
  Lanes pushX, pushY;
};

struct Corners {
  int32_t node[3];
};

// The gradients of the basis functions of a triangle's second and third corners.
struct Gradients {
  float x1, y1, x2, y2;
};

struct NodeTerms {
  float depthM, stepS, perStepS, coriolis;
  // The cosine and sine of half a step's Coriolis turn.
  float turnCos, turnSin;
  float friction, manning;
  // The share of its velocity that the node gives up to its neighbours in a step.
  float mixing;
  // The head runs this share of a step ahead of the level, which damps the shortest waves.
  float lead;
  // The level above which one of its shallow triangles gets extra inertia, and that triangle's depth then.
  float heavyLevelM, heavyDepthM;
  // The mean depth of the triangles around it.
  float meanDepthM;
  // At a wall: the unit vector along it, or zero where the water may not slip.
  // On the open boundary: the still level, and the share of the barometer's level that is added to it.
  float edgeTerms[2];
  enum Edge : int16_t { Free, Wall, Open } edge;
  // Whether all its triangles are deep.
  int16_t isDeep;
};

// One element's part in a node's step.
struct Inflow {
  int32_t element;
  // What a unit of its flux east, and north, adds to the level.
  float x, y;
  // Its weight in the node's mean acceleration if the node is shallow, or in the node's velocity if it is deep.
  float weight;
};

struct Inflows {
  const Inflow *first, *last;
  const ElementState* elements;

  // Unrolled for the usual five or more.
  template <class Add>
  LANES_INLINE void forEach(Add add) const {
    const auto take = [&](const Inflow& in) LAMBDA_INLINE { add(in, elements[in.element]); };
    const Inflow* in = first;
    if (last - in >= 5) {
      take(in[0]), take(in[1]), take(in[2]), take(in[3]), take(in[4]);
      in += 5;
    }
    for (; in < last; in++) take(*in);
  }
};

LANES_INLINE void raiseLevel(const NodeTerms& n, Lanes rise, NodeState& node) {
  if (n.edge == NodeTerms::Open) rise = max(n.edgeTerms[0] + n.edgeTerms[1] * node.barometer, -n.depthM) - node.level;
  const Lanes level = node.level + rise;
  node.head = level - node.barometer + n.lead * rise;
  node.level = level;
}

// The wind loses its grip on a film of water, which it would otherwise blow up any slope.
LANES_INLINE Lanes windGrip(Lanes depth) { return clamp01(4.f * depth - 4 * dryM); }

struct Forcing {
  Lanes stressX, stressY, barometer;
};

LANES_INLINE void applyAir(const NodeTerms& n, const Forcing& forcing, NodeState& node) {
  const auto [stressX, stressY, barometer] = forcing;
  if (!n.isDeep) {
    const Lanes grip = windGrip(node.level + n.depthM);
    node.forceX = node.forceX + grip * (stressX - node.stressX);
    node.forceY = node.forceY + grip * (stressY - node.stressY);
  }
  node.stressX = stressX;
  node.stressY = stressY;
  node.head = node.head + (node.barometer - barometer);
  node.barometer = barometer;
}
