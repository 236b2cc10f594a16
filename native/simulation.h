// Runs a batch of storms by following a program from core/surge/builtin/program.ts, which says which elements and
// nodes each thread steps, in which order, through one or two cycles of the local time steps.
#pragma once

#include <atomic>
#include <cstddef>
#include <limits>
#include <map>
#include <memory>
#include <thread>
#include <vector>

#include "job.h"
#include "patch.h"
#include "read-ahead.h"

class Simulation : public Job {
 public:
  using Job::Job;

  void cancel() { control_[Cancelled].store(1, std::memory_order_relaxed); }

  bool isFinished() const { return isFinished_; }

  // Call once, before the threads run.
  void start() {
    nodes_ = Buffer<NodeState>(nodeTerms_.size);
    elements_ = Buffer<ElementState>(corners_.size);
    places_ = Buffer<Place<float>>(nodeTerms_.size);
    for (size_t i = 0; i < nodeTerms_.size; i++) {
      places_[i] = placeAt(positions_[i].lon, positions_[i].lat);
      nodes_[i].level = nodes_[i].peak = nodes_[i].head = initialM_[i];
      nodes_[i].depth = initialM_[i] + nodeTerms_[i].depthM;
    }
    for (const Instruction& in : instructions_) {
      if (in.kind == Instruction::EyeWind) addPatches(itemsOf(in), places_, patches_);
      firstPatch_.push_back(patches_.size());
    }
    planRecords();
    shores_ = Buffer<ShoreState>(shallowTerms_.size);
    isShore_.resize(corners_.size);
    shoresAround_ = std::make_unique<std::atomic<int32_t>[]>(nodeTerms_.size);
    done_ = std::make_unique<Counter[]>(threadCount());
  }

  void run(size_t thread) {
#ifdef EIGEN_VECTORIZE_SSE
    _mm_setcsr(_mm_getcsr() | 0x8040);  // Waves fading to nothing would otherwise reach the slow denormal numbers.
#endif
    const auto weather = std::make_unique<Weather>();
    const ReadAhead readAhead = planReadAhead(thread);
    const int laps = steps_ / stepsPerLap_ * lapsPerStep_;
    for (int lap = 0; lap < laps; lap++) {
      if (thread == 0) control_[StepsDone].store(firstStepOf(lap), std::memory_order_relaxed);
      forecast(lap, *weather);
      if (!runLap(thread, readAhead, lap, *weather) || !meet(thread, lap)) return;
    }
    if (thread == 0) finish();
  }

 private:
  // How far a thread has come: its lap in the high half, and the instructions done in it in the low half.
  struct alignas(128) Counter {
    std::atomic<int64_t> value{0};
  };

  struct Moment {
    WindField wind;
    float ramp;
  };

  // The air at the middle of each span for which it is held.
  struct Weather {
    Moment ofLap, ofStep[maxStepsPerLap], ofPart[maxPartsPerLap];
  };

  Buffer<Place<float>> places_;
  std::vector<Patch> patches_;
  std::vector<size_t> firstPatch_ = {0};
  // Stations by the instruction that records them, and snapshots by their step.
  std::multimap<int32_t, size_t> stationsIn_, snapshotsAt_;
  Buffer<NodeState> nodes_;
  Buffer<ElementState> elements_;
  Buffer<ShoreState> shores_;
  std::vector<int32_t> isShore_;
  // How many of each node's triangles are at the water's edge. Two threads may count at one node at once.
  std::unique_ptr<std::atomic<int32_t>[]> shoresAround_;
  std::unique_ptr<Counter[]> done_;
  bool isFinished_ = false;

  int firstStepOf(int lap) const { return lap / lapsPerStep_ * stepsPerLap_; }

  void forecast(int lap, Weather& weather) const {
    const auto move = [&](Moment& moment, double steps) {
      moment.wind.moveTo(storms_, steps * intervalS_);
      moment.ramp = rampS_ > 0 ? float(std::tanh(2 * steps * intervalS_ / rampS_)) : 1.f;
    };
    if (lap % lapsPerStep_ == 0) {
      move(weather.ofLap, firstStepOf(lap) + 0.5 * stepsPerLap_);
      for (int step = 0; step < stepsPerLap_; step++) move(weather.ofStep[step], firstStepOf(lap) + step + 0.5);
    }
    for (int part = 0; part < partsPerLap_; part++)
      move(weather.ofPart[part], (lap + (part + 0.5) / partsPerLap_) * stepsPerLap_ / lapsPerStep_);
  }

  bool cancelled() const { return control_[Cancelled].load(std::memory_order_relaxed) != 0; }

  bool waitFor(size_t thread, int64_t count) const {
    for (int spins = 0; done_[thread].value.load(std::memory_order_acquire) < count; spins++) {
      if (cancelled()) return false;
      if (spins > 2000) std::this_thread::yield();
    }
    return true;
  }

  // Holds until every thread has finished this lap. False once cancelled.
  bool meet(size_t thread, int64_t lap) {
    done_[thread].value.store((lap + 1) << 32, std::memory_order_release);
    for (size_t other = 0; other < threadCount(); other++) waitFor(other, (lap + 1) << 32);
    return !cancelled();
  }

  ReadAhead planReadAhead(size_t thread) const {
    ReadAhead plan;
    const auto usesNode = [&](int32_t i) {
      plan.usesBytes(nodes_.data, i * sizeof(NodeState),
                     nodeTerms_[i].isDeep ? offsetof(NodeState, depth) : sizeof(NodeState));
    };
    for (int32_t at = firstInstruction_[thread]; at < firstInstruction_[thread + 1]; at++) {
      const int32_t kind = instructions_[at].kind;
      const bool isMostlySkipped = kind == Instruction::Record || kind == Instruction::EyeWind;
      const Span<int32_t> items = isMostlySkipped ? Span<int32_t>() : itemsOf(instructions_[at]);
      plan.uses(patches_.data(), firstPatch_[at], firstPatch_[at + 1] - firstPatch_[at]);
      plan.uses(items_.data, instructions_[at].first, items.size);
      for (int32_t i : items) {
        if (kind < Instruction::ShallowTriangles || kind > Instruction::Weirs) {
          usesNode(i);
          plan.uses(nodeTerms_.data, i);
          if (kind < Instruction::ShallowTriangles) {
            plan.uses(places_.data, i);
          } else {
            plan.uses(firstInflow_.data, i);
            plan.uses(inflows_.data, firstInflow_[i], firstInflow_[i + 1] - firstInflow_[i]);
          }
          continue;
        }
        plan.uses(elements_.data, i);
        plan.uses(corners_.data, i);
        for (int32_t node : corners_[i].node) usesNode(node);
        if (kind == Instruction::ShallowTriangles)
          plan.uses(shallowTerms_.data, i);
        else if (kind != Instruction::Weirs)
          plan.uses(deepTerms_.data, i - shallowTerms_.size);
      }
      plan.endInstruction();
    }
    return plan;
  }

  bool runLap(size_t thread, const ReadAhead& readAhead, int64_t lap, const Weather& weather) {
    const bool startsStep = lap % lapsPerStep_ == 0;
    const auto stepOf = [&](const Instruction& in) { return in.part * stepsPerLap_ / partsPerLap_; };
    // These are copied because a vector store may alias anything, so that members would be read again at each one.
    const int32_t* firstInflow = firstInflow_.data;
    const Inflow* inflows = inflows_.data;
    const Corners* corners = corners_.data;
    const NodeTerms* nodeTerms = nodeTerms_.data;
    const ShallowTerms* shallowTerms = shallowTerms_.data;
    const DeepTerms* deepTerms = deepTerms_.data;
    const size_t firstDeep = shallowTerms_.size, firstWeir = firstDeep + deepTerms_.size;
    const HybridFriction hybrid = hybrid_;
    NodeState* nodes = nodes_.data;
    ElementState* elements = elements_.data;
    int32_t* isShore = isShore_.data();
    ShoreState* shores = shores_.data;
    std::atomic<int32_t>* shoresAround = shoresAround_.get();
    const auto shoreOf = [=](int32_t element) { return isShore[element] ? &shores[element] : nullptr; };

    const uintptr_t* fetched = nullptr;
    for (int32_t done = 0; done < firstInstruction_[thread + 1] - firstInstruction_[thread]; done++) {
      const int32_t at = firstInstruction_[thread] + done;
      const Instruction instruction = instructions_[at];
      ReadAhead::Cursor ahead = readAhead.during(done, fetched);
#define FOR_EACH(i)                            \
  for (const int32_t i : itemsOf(instruction)) \
    if (ahead.step(), true)
#define CORNER(i, corner) nodes[corners[i].node[corner]]
#define CORNERS(i) CORNER(i, 0), CORNER(i, 1), CORNER(i, 2)
#define INFLOWS(i) \
  Inflows { inflows + firstInflow[i], inflows + firstInflow[i + 1], elements }
      switch (instruction.kind) {
        case Instruction::Wait:
          if (!waitFor(instruction.first, (lap << 32) + instruction.last)) return false;
          break;
        case Instruction::Record:
          if (startsStep) record(at, firstStepOf(lap) + stepOf(instruction));
          break;
        case Instruction::Wind:
        case Instruction::FarWind: {
          const Moment& moment =
              instruction.kind == Instruction::Wind ? weather.ofStep[stepOf(instruction)] : weather.ofLap;
          if (startsStep) FOR_EACH(i) applyAir(nodeTerms[i], forcingAt(i, moment), nodes[i]);
          break;
        }
        case Instruction::EyeWind:
          followEyes(at, weather.ofStep[stepOf(instruction)].wind, weather.ofPart[instruction.part]);
          break;
        case Instruction::ShallowTriangles:
          FOR_EACH(i) {
            const int32_t now = stepShallowTriangle(shallowTerms[i], CORNERS(i), elements[i], shores[i]);
            if (now == isShore[i]) continue;
            for (int32_t node : corners[i].node)
              shoresAround[node].fetch_add(now - isShore[i], std::memory_order_relaxed);
            isShore[i] = now;
          }
          break;
        case Instruction::DeepTriangles:
          FOR_EACH(i) stepDeepTriangle<false>(deepTerms[i - firstDeep], CORNERS(i), elements[i]);
          break;
        case Instruction::DeepTrianglesWhole:
          FOR_EACH(i) stepDeepTriangle<true>(deepTerms[i - firstDeep], CORNERS(i), elements[i]);
          break;
        case Instruction::Weirs:
          FOR_EACH(i) stepWeir(weirTerms_[i - firstWeir], CORNER(i, 0), CORNER(i, 1), elements[i]);
          break;
        case Instruction::ShallowNodes:
          FOR_EACH(i)
          stepShallowNode(nodeTerms[i], hybrid, INFLOWS(i), shoresAround[i].load(std::memory_order_relaxed), shoreOf,
                          nodes[i]);
          break;
        case Instruction::DeepNodes:
          FOR_EACH(i) stepDeepNode<Renewal::None>(nodeTerms[i], INFLOWS(i), nodes[i]);
          break;
        case Instruction::DeepNodesWhole:
          FOR_EACH(i) stepDeepNode<Renewal::ForDeep>(nodeTerms[i], INFLOWS(i), nodes[i]);
          break;
        case Instruction::FringeNodes:
          FOR_EACH(i) stepDeepNode<Renewal::ForShallow>(nodeTerms[i], INFLOWS(i), nodes[i]);
          break;
      }
#undef FOR_EACH
#undef CORNER
#undef CORNERS
#undef INFLOWS
      fetched = ahead.next();
      done_[thread].value.store((lap << 32) + done + 1, std::memory_order_release);
    }
    return true;
  }

  // Renews the air in just those lanes whose eye is passing a node.
  EIGEN_DONT_INLINE void followEyes(int32_t at, const WindField& eyes, const Moment& now) {
    for (const Patch& patch : Span<Patch>{patches_.data() + firstPatch_[at], firstPatch_[at + 1] - firstPatch_[at]}) {
      if (!any(eyes.isPassing(patch.centre, patch.radius))) continue;
      for (const int32_t i : patch.nodes) {
        const Mask isPassing = eyes.isPassing(pointOf(places_[i]));
        if (!any(isPassing)) continue;
        NodeState& node = nodes_[i];
        const Forcing fresh = forcingAt(i, now);
        applyAir(nodeTerms_[i],
                 {select(isPassing, fresh.stressX, node.stressX), select(isPassing, fresh.stressY, node.stressY),
                  select(isPassing, fresh.barometer, node.barometer)},
                 node);
      }
    }
  }

  LANES_INLINE Forcing forcingAt(int32_t i, const Moment& moment) const {
    const WindField& wind = moment.wind;
    const float ramp = moment.ramp;
    const Place<Lanes> place = places_[i];
    Air air;
    if (!wind.at(place, air)) return {0.f, 0.f, 0.f};
    Lanes speed = roughLength(air.east, air.north), kept = windFactor_[i];
    const bool hasSectors = powell_ && any(speed > powellSectorsFromMps);
    const Lanes sectorDeg = hasSectors ? wind.sectorDeg(place) : 0.f;
    const auto dragAt = [&](Lanes speed) LAMBDA_INLINE {
      if (hasSectors) return powellDrag(speed, sectorDeg);
      return powell_ ? garrattDrag(speed) : min(garrattDrag(speed), dragLimit_);
    };
    if (roughness_.size > 0) {
      const Lanes depth = max(nodes_[i].level + nodeTerms_[i].depthM, 0.f);
      const Lanes reduction = roughnessReduction(roughness_[i], air.east, air.north, dragAt(speed), depth);
      speed = speed * reduction;
      kept = kept * reduction;
    }
    const Lanes stressPerWind = ramp * airOverWater_ * dragAt(speed) * speed * kept;
    return {stressPerWind * air.east, stressPerWind * air.north, air.deficitPa * (ramp / (1000 * gravity))};
  }

  // Writes a level for each storm: NaN where the node is dry, and infinity where the water is no longer a number.
  void write(Span<float> output, size_t index, size_t node, Lanes level) const {
    const LaneArray levels = level, now = nodes_[node].level;
    const size_t perStorm = output.size / storms_.count();
    for (size_t storm = 0; storm < storms_.count(); storm++) {
      float value =
          levels[storm] + nodeTerms_[node].depthM > wetM ? levels[storm] : std::numeric_limits<float>::quiet_NaN();
      if (!std::isfinite(now[storm]) || !storms_.isFinite[storm]) value = std::numeric_limits<float>::infinity();
      output[storm * perStorm + index] = value;
    }
  }

  void planRecords() {
    std::multimap<int32_t, size_t> stationsAt;
    for (size_t i = 0; i < stations_.size; i++) stationsAt.emplace(stations_[i], i);
    for (size_t at = 0; at < instructions_.size; at++) {
      if (instructions_[at].kind != Instruction::Record) continue;
      for (int32_t node : itemsOf(instructions_[at]))
        forEachAt(stationsAt, node, [&](size_t station) { stationsIn_.emplace(at, station); });
    }
    for (size_t i = 0; i < snapshotSteps_.size; i++) snapshotsAt_.emplace(snapshotSteps_[i], i);
  }

  template <class Use>
  static void forEachAt(const std::multimap<int32_t, size_t>& map, int32_t key, Use use) {
    for (auto entry = map.lower_bound(key); entry != map.end() && entry->first == key; entry++) use(entry->second);
  }

  void sample(size_t station, int step) {
    const int32_t node = stations_[station];
    write(seriesM_, station * (steps_ + 1) + step, node, nodes_[node].level);
    write(peakSoFarM_, station * (steps_ + 1) + step, node, nodes_[node].peak);
  }

  EIGEN_DONT_INLINE void record(int32_t at, int step) {
    forEachAt(stationsIn_, at, [&](size_t station) { sample(station, step); });
    forEachAt(snapshotsAt_, step, [&](size_t snapshot) {
      for (int32_t node : itemsOf(instructions_[at]))
        write(snapshotsM_, snapshot * nodes_.size + node, node, nodes_[node].level);
    });
  }

  void finish() {
    for (size_t station = 0; station < stations_.size; station++) sample(station, steps_);
    for (size_t node = 0; node < nodes_.size; node++) {
      write(peakM_, node, node, nodes_[node].peak);
      forEachAt(snapshotsAt_, steps_,
                [&](size_t snapshot) { write(snapshotsM_, snapshot * nodes_.size + node, node, nodes_[node].level); });
    }
    isFinished_ = true;
  }
};
