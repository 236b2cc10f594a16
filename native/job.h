// What JavaScript gives the solver for one batch of storms, with every length and index checked.
// The TypeScript side is core/surge/builtin/kernel.ts.
#pragma once

#include <atomic>

#include "arguments.h"
#include "deep.h"
#include "drag.h"
#include "shallow.h"
#include "weir.h"
#include "wind.h"

struct Instruction {
  enum Kind : int32_t {
    Wind,
    ShallowTriangles,
    DeepTriangles,
    DeepTrianglesWhole,
    Weirs,
    ShallowNodes,
    DeepNodes,
    DeepNodesWhole,
    Wait
  };
  // Steps items[first] up to items[last]. Wait holds until thread `first` has done `last` instructions of this cycle.
  int32_t kind, first, last;
};

struct Position {
  double lon, lat;
};

class Job {
 public:
  explicit Job(Fields job) : storms_(job.group("storms")) {
    readMesh(job.group("mesh"));
    readProgram(job.group("program"));
    readPhysics(job.group("physics"));
    readOutputs(job.group("outputs"));
  }

  size_t threadCount() const { return firstInstruction_.size - 1; }

 protected:
  enum { Cancelled, StepsDone, ControlSize };

  Storms storms_;
  Span<Position> positions_;
  Span<NodeTerms> nodeTerms_;
  Span<float> initialM_, windFactor_;
  Span<LandRoughness> roughness_;
  Span<Corners> corners_;
  // Elements are the shallow triangles, then the deep ones, then the weirs.
  Span<ShallowTerms> shallowTerms_;
  Span<DeepTerms> deepTerms_;
  Span<WeirTerms> weirTerms_;
  Span<int32_t> firstInflow_;
  Span<Inflow> inflows_;
  Span<Instruction> instructions_;
  Span<int32_t> firstInstruction_, items_;
  int steps_, cyclesPerStep_;
  double intervalS_, rampS_;
  bool powell_;
  float dragLimit_, airOverWater_;
  HybridFriction hybrid_;
  Span<int32_t> stations_, snapshotSteps_;
  Span<float> peakM_, seriesM_, snapshotsM_;
  Span<std::atomic<int32_t>> control_;

 private:
  void readMesh(Fields mesh) {
    nodeTerms_ = mesh.array<float, NodeTerms>("nodeTerms");
    const size_t nodes = nodeTerms_.size;
    positions_ = mesh.array<double, Position>("positions", nodes);
    initialM_ = mesh.array<float>("initialM", nodes);
    windFactor_ = mesh.array<float>("windFactor", nodes);
    roughness_ = mesh.array<float, LandRoughness>("roughness");
    require(roughness_.size == 0 || roughness_.size == nodes, "roughness");
    shallowTerms_ = mesh.array<float, ShallowTerms>("shallowTerms");
    deepTerms_ = mesh.array<float, DeepTerms>("deepTerms");
    weirTerms_ = mesh.array<float, WeirTerms>("weirTerms");
    corners_ = mesh.array<int32_t, Corners>("corners", shallowTerms_.size + deepTerms_.size + weirTerms_.size);
    for (const Corners& corners : corners_) {
      for (int32_t node : corners.node) require(isIndex(node, nodes), "corner");
    }
    inflows_ = mesh.array<float, Inflow>("inflows");
    for (const Inflow& inflow : inflows_) require(isIndex(inflow.element, corners_.size), "inflow");
    firstInflow_ = mesh.array<int32_t>("firstInflow", nodes + 1);
    requireOffsets(firstInflow_, inflows_.size, "firstInflow");
  }

  // The range of elements or nodes that a kind of instruction may name.
  std::pair<size_t, size_t> subjectsOf(int32_t kind) const {
    const size_t firstDeep = shallowTerms_.size, firstWeir = firstDeep + deepTerms_.size;
    if (kind == Instruction::ShallowTriangles) return {0, firstDeep};
    if (kind == Instruction::DeepTriangles || kind == Instruction::DeepTrianglesWhole) return {firstDeep, firstWeir};
    if (kind == Instruction::Weirs) return {firstWeir, corners_.size};
    return {0, nodeTerms_.size};
  }

  void readProgram(Fields program) {
    instructions_ = program.array<int32_t, Instruction>("instructions");
    items_ = program.array<int32_t>("items");
    firstInstruction_ = program.array<int32_t>("firstInstruction");
    requireOffsets(firstInstruction_, instructions_.size, "firstInstruction");
    require(threadCount() >= 1 && threadCount() <= 1024, "number of threads");
    for (const auto [kind, first, last] : instructions_) {
      require(kind >= Instruction::Wind && kind <= Instruction::Wait, "instruction");
      require(kind == Instruction::Wait ? isIndex(first, threadCount()) : first >= 0 && isIndex(last, items_.size + 1),
              "instruction");
      if (kind == Instruction::Wait) continue;
      const auto [from, to] = subjectsOf(kind);
      for (int32_t i = first; i < last; i++) require(size_t(items_[i]) >= from && isIndex(items_[i], to), "item");
    }
  }

  void readPhysics(const Fields& physics) {
    steps_ = int(physics.number("steps", 1, 1e6));
    cyclesPerStep_ = int(physics.number("cyclesPerStep", 1, 1e6));
    intervalS_ = physics.number("intervalS", 1e-6, 1e6);
    rampS_ = physics.number("rampS", 0, 1e9);
    powell_ = physics.number("powell", 0, 1) != 0;
    dragLimit_ = float(physics.number("dragLimit", 0, 1));
    airOverWater_ = float(physics.number("airOverWater", 0, 1));
    const double breakM = physics.number("breakM", 0, 1e4), theta = physics.number("theta", 1e-3, 1e3),
                 gamma = physics.number("gamma", 0, 1e3);
    hybrid_ = {float(std::log2(breakM + 1e-9)), float(theta), float(gamma / theta),
               float(breakM * std::exp2(8 / theta))};
  }

  void readOutputs(Fields outputs) {
    const size_t nodes = nodeTerms_.size, storms = storms_.count();
    stations_ = outputs.array<int32_t>("stations");
    for (int32_t node : stations_) require(isIndex(node, nodes), "station");
    snapshotSteps_ = outputs.array<int32_t>("snapshotSteps");
    peakM_ = outputs.array<float>("peakM", storms * nodes);
    seriesM_ = outputs.array<float>("seriesM", storms * stations_.size * (steps_ + 1));
    snapshotsM_ = outputs.array<float>("snapshotsM", storms * snapshotSteps_.size * nodes);
    control_ = outputs.array<int32_t, std::atomic<int32_t>>("control", ControlSize);
  }
};
