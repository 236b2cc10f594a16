// A few neighbouring nodes and a ball around them, so that one test can pass over them all.
#pragma once

#include "wind.h"

struct Patch {
  Span<int32_t> nodes;
  // In Earth radii.
  Eigen::Vector3f centre;
  float radius;
};

inline void addPatches(Span<int32_t> nodes, Span<Place<float>> places, std::vector<Patch>& patches) {
  constexpr size_t patchNodes = 32;
  for (size_t first = 0; first < nodes.size; first += patchNodes) {
    Patch patch = {{nodes.data + first, std::min(patchNodes, nodes.size - first)}, Eigen::Vector3f::Zero(), 0};
    for (int32_t node : patch.nodes) patch.centre += pointOf(places[node]) / float(patch.nodes.size);
    for (int32_t node : patch.nodes)
      patch.radius = std::max(patch.radius, (pointOf(places[node]) - patch.centre).norm());
    patch.radius += 1e-5f;  // Rounding must not leave out a node.
    patches.push_back(patch);
  }
}
