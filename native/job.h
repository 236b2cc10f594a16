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

// The most intervals in a lap of the program, and the most parts: the air near an eye is renewed in each.
constexpr int maxStepsPerLap = 2, maxPartsPerLap = 8;

struct Instruction {
  enum Kind : int32_t {
    Wait,
    Record,
    Wind,
    FarWind,
    EyeWind,
    ShallowTriangles,
    DeepTriangles,
    DeepTrianglesWhole,
    Weirs,
    ShallowNodes,
    DeepNodes,
    DeepNodesWhole,
    FringeNodes,
    Kinds
  };
  // Steps items[first] up to items[last]. Wait holds until thread `first` has done `last` instructions of this lap.
  int32_t kind, first, last;
  // The part of the lap that it is in.
  int32_t part;
};

struct Position {
  double lon, lat;
};

class Job {
 public:
  explicit Job(const Fields& job) : storms_(job.group("storms")) {
    readMesh(job.group("mesh"));
    readProgram(job.group("program"));
    readPhysics(job.group("physics"));
    readOutputs(job.group("outputs"));
  }

  size_t threadCount() const { return firstInstruction_.size - 1; }

 protected:
  enum { Cancelled, StepsDone, ControlSize };

  Storms storms_;
  Buffer<Position> positions_;
  Buffer<NodeTerms> nodeTerms_;
  Buffer<float> initialM_, windFactor_;
  Buffer<LandRoughness> roughness_;
  Buffer<Corners> corners_;
  // Elements are the shallow triangles, then the deep ones, then the weirs.
  Buffer<ShallowTerms> shallowTerms_;
  Buffer<DeepTerms> deepTerms_;
  Buffer<WeirTerms> weirTerms_;
  Buffer<int32_t> firstInflow_;
  Buffer<Inflow> inflows_;
  Buffer<Instruction> instructions_;
  Buffer<int32_t> firstInstruction_, items_;
  // A step is an interval of the hydrograph. It takes one or more laps of the program, or a lap takes several steps.
  int steps_, lapsPerStep_, stepsPerLap_, partsPerLap_;
  double intervalS_, rampS_;
  bool powell_;
  float dragLimit_, airOverWater_;
  HybridFriction hybrid_;
  Buffer<int32_t> stations_, snapshotSteps_;
  Span<float> peakM_, seriesM_, peakSoFarM_, snapshotsM_;
  Span<std::atomic<int32_t>> control_;

  Span<int32_t> itemsOf(const Instruction& in) const {
    if (in.kind == Instruction::Wait) return {};
    return {items_.data + in.first, size_t(in.last - in.first)};
  }

 private:
  SharedArrays outputs_;

  void readMesh(const Fields& mesh) {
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

  void readProgram(const Fields& program) {
    instructions_ = program.array<int32_t, Instruction>("instructions");
    items_ = program.array<int32_t>("items");
    firstInstruction_ = program.array<int32_t>("firstInstruction");
    stepsPerLap_ = program.count("stepsPerLap", maxStepsPerLap);
    partsPerLap_ = program.count("partsPerLap", maxPartsPerLap);
    requireOffsets(firstInstruction_, instructions_.size, "firstInstruction");
    require(threadCount() >= 1 && threadCount() <= 1024, "number of threads");
    size_t updates = 0;
    for (const Instruction& in : instructions_) {
      require(isIndex(in.kind, Instruction::Kinds) && isIndex(in.part, partsPerLap_), "instruction");
      if (in.kind == Instruction::Wait) {
        require(isIndex(in.first, threadCount()), "wait");
        continue;
      }
      require(isIndex(in.last, items_.size + 1) && isIndex(in.first, size_t(in.last) + 1), "instruction");
      updates += in.last - in.first;
      require(updates <= items_.size, "number of updates");
      const auto [from, to] = subjectsOf(in.kind);
      for (int32_t item : itemsOf(in)) require(size_t(item) >= from && isIndex(item, to), "item");
    }
    require(updates == items_.size, "number of updates");
    require(everyWaitEnds(), "wait");
  }

  // Lets each thread in turn go as far as its waits allow, until all have finished or none can move.
  bool everyWaitEnds() const {
    std::vector<int32_t> done(threadCount());
    for (size_t left = instructions_.size; left > 0;) {
      const size_t before = left;
      for (size_t thread = 0; thread < threadCount(); thread++) {
        for (int32_t at = firstInstruction_[thread] + done[thread]; at < firstInstruction_[thread + 1]; at++) {
          const Instruction& in = instructions_[at];
          if (in.kind == Instruction::Wait && done[in.first] < in.last) break;
          done[thread]++, left--;
        }
      }
      if (left == before) return false;
    }
    return true;
  }

  void readPhysics(const Fields& physics) {
    steps_ = physics.count("steps", 1'000'000);
    require(steps_ % stepsPerLap_ == 0, "steps");
    // The threads count their laps in 31 bits.
    lapsPerStep_ = physics.count("lapsPerStep", stepsPerLap_ > 1 ? 1 : (1 << 30) / steps_);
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

  void readOutputs(const Fields& outputs) {
    stations_ = outputs.array<int32_t>("stations");
    for (int32_t node : stations_) require(isIndex(node, nodeTerms_.size), "station");
    snapshotSteps_ = outputs.array<int32_t>("snapshotSteps");
    for (int32_t step : snapshotSteps_) require(isIndex(step, steps_ + 1), "snapshot");
    // These products are doubles, which cannot wrap round.
    const double storms = storms_.count(), field = storms * nodeTerms_.size,
                 series = storms * stations_.size * (steps_ + 1);
    peakM_ = outputs_.hold<float>(outputs, "peakM", field);
    seriesM_ = outputs_.hold<float>(outputs, "seriesM", series);
    peakSoFarM_ = outputs_.hold<float>(outputs, "peakSoFarM", series);
    snapshotsM_ = outputs_.hold<float>(outputs, "snapshotsM", field * snapshotSteps_.size);
    control_ = outputs_.hold<int32_t, std::atomic<int32_t>>(outputs, "control", ControlSize);
  }
};
