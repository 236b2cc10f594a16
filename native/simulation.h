// Runs a batch of storms by following a program from core/surge/builtin/program.ts, which says which elements and
// nodes each thread steps, in which order, through one cycle of the local time steps.
#pragma once

#include <array>
#include <atomic>
#include <limits>
#include <memory>
#include <thread>
#include <vector>

#include "job.h"
#include "read-ahead.h"
#include "state-array.h"

class Simulation : public Job {
 public:
  using Job::Job;

  void cancel() { control_[Cancelled].store(1, std::memory_order_relaxed); }

  // Call once, before the threads run.
  void start() {
    nodes_ = makeStateArray<NodeState>(nodeTerms_.size);
    elements_ = makeStateArray<ElementState>(corners_.size);
    for (size_t i = 0; i < nodeTerms_.size; i++) {
      places_.push_back(placeAt(positions_[i].lon, positions_[i].lat));
      nodes_[i].level = nodes_[i].peak = nodes_[i].head = initialM_[i];
      nodes_[i].depth = initialM_[i] + nodeTerms_[i].depthM;
    }
    shores_ = makeStateArray<ShoreState>(shallowTerms_.size);
    isShore_.resize(corners_.size);
    shoresAround_ = std::make_unique<std::atomic<int32_t>[]>(nodeTerms_.size);
    for (const auto [element, x, y, weight] : inflows_) links_.push_back({&elements_[element], x, y, weight});
    for (const Corners& own : corners_)
      cornerStates_.push_back({&nodes_[own.node[0]], &nodes_[own.node[1]], &nodes_[own.node[2]]});
    done_ = std::make_unique<Counter[]>(threadCount());
  }

  void run(size_t thread) {
#ifdef EIGEN_VECTORIZE_SSE
    _mm_setcsr(_mm_getcsr() | 0x8040);  // Waves fading to nothing would otherwise reach the slow denormal numbers.
#endif
    const auto wind = std::make_unique<WindField>();
    const ReadAhead readAhead = planReadAhead(thread);
    int64_t cycle = 0;
    for (int step = 0;; step++) {
      if (thread == 0) record(step);
      if (step == steps_ || !meet(thread, cycle++)) return;
      // The wind of each interval's middle blows throughout it.
      const double timeS = (step + 0.5) * intervalS_;
      wind->moveTo(storms_, timeS);
      const float ramp = rampS_ > 0 ? float(std::tanh(2 * timeS / rampS_)) : 1.f;
      for (int i = 0; i < cyclesPerStep_; i++) {
        if (!runCycle(thread, readAhead, cycle, i == 0 ? wind.get() : nullptr, ramp) || !meet(thread, cycle++)) return;
      }
    }
  }

 private:
  // How far a thread has come: its cycle in the high half, and the instructions done in it in the low half.
  struct alignas(128) Counter {
    std::atomic<int64_t> value{0};
  };

  std::vector<Place<float>> places_;
  StateArray<NodeState> nodes_;
  StateArray<ElementState> elements_;
  StateArray<ShoreState> shores_;
  std::vector<int32_t> isShore_;
  // How many of each node's triangles are at the water's edge. Two threads may count at one node at once.
  std::unique_ptr<std::atomic<int32_t>[]> shoresAround_;
  std::vector<Link> links_;
  std::vector<std::array<const NodeState*, 3>> cornerStates_;
  std::unique_ptr<Counter[]> done_;

  bool cancelled() const { return control_[Cancelled].load(std::memory_order_relaxed) != 0; }

  bool waitFor(size_t thread, int64_t count) const {
    for (int spins = 0; done_[thread].value.load(std::memory_order_acquire) < count; spins++) {
      if (cancelled()) return false;
      if (spins > 2000) std::this_thread::yield();
    }
    return true;
  }

  // Holds until every thread has finished this cycle. False once cancelled.
  bool meet(size_t thread, int64_t cycle) {
    done_[thread].value.store((cycle + 1) << 32, std::memory_order_release);
    for (size_t other = 0; other < threadCount(); other++) waitFor(other, (cycle + 1) << 32);
    return !cancelled();
  }

  Span<int32_t> itemsOf(const Instruction& in) const {
    if (in.kind == Instruction::Wait || in.last < in.first) return {};
    return {items_.data + in.first, size_t(in.last - in.first)};
  }

  ReadAhead planReadAhead(size_t thread) const {
    ReadAhead plan;
    for (int32_t at = firstInstruction_[thread]; at < firstInstruction_[thread + 1]; at++) {
      const int32_t kind = instructions_[at].kind;
      const Span<int32_t> items = itemsOf(instructions_[at]);
      plan.uses(items_.data, items.size ? instructions_[at].first : 0, items.size);
      for (int32_t i : items) {
        if (kind == Instruction::Wind || kind > Instruction::Weirs) {
          plan.uses(nodes_.get(), i);
          plan.uses(nodeTerms_.data, i);
          if (kind == Instruction::Wind)
            plan.uses(places_.data(), i);
          else
            plan.uses(links_.data(), firstInflow_[i], firstInflow_[i + 1] - firstInflow_[i]);
          continue;
        }
        plan.uses(elements_.get(), i);
        plan.uses(cornerStates_.data(), i);
        for (int32_t node : corners_[i].node) plan.uses(nodes_.get(), node);
        if (kind == Instruction::ShallowTriangles)
          plan.uses(shallowTerms_.data, i);
        else if (kind != Instruction::Weirs)
          plan.uses(deepTerms_.data, i - shallowTerms_.size);
      }
      plan.endInstruction();
    }
    return plan;
  }

  bool runCycle(size_t thread, const ReadAhead& readAhead, int64_t cycle, const WindField* wind, float ramp) {
    // These are copied because a vector store may alias anything, so that members would be read again at each one.
    const int32_t* firstInflow = firstInflow_.data;
    const Link* links = links_.data();
    const auto* corners = cornerStates_.data();
    const NodeTerms* nodeTerms = nodeTerms_.data;
    const ShallowTerms* shallowTerms = shallowTerms_.data;
    const DeepTerms* deepTerms = deepTerms_.data;
    const size_t firstDeep = shallowTerms_.size, firstWeir = firstDeep + deepTerms_.size;
    const HybridFriction hybrid = hybrid_;
    NodeState* nodes = nodes_.get();
    ElementState* elements = elements_.get();
    int32_t* isShore = isShore_.data();
    ShoreState* shores = shores_.get();
    std::atomic<int32_t>* shoresAround = shoresAround_.get();
    const auto shoreOf = [=](const ElementState* element) {
      return isShore[element - elements] ? &shores[element - elements] : nullptr;
    };

    const uintptr_t* fetched = nullptr;
    for (int32_t done = 0; done < firstInstruction_[thread + 1] - firstInstruction_[thread]; done++) {
      const Instruction instruction = instructions_[firstInstruction_[thread] + done];
      ReadAhead::Cursor ahead = readAhead.during(done, fetched);
#define FOR_EACH(i)                            \
  for (const int32_t i : itemsOf(instruction)) \
    if (ahead.step(), true)
#define CORNERS(i) *corners[i][0], *corners[i][1], *corners[i][2]
#define INFLOWS(i) links + firstInflow[i], links + firstInflow[i + 1]
      switch (instruction.kind) {
        case Instruction::Wind:
          if (wind) FOR_EACH(i) blow(i, *wind, ramp);
          break;
        case Instruction::ShallowTriangles:
          FOR_EACH(i) {
            const int32_t now = stepShallowTriangle(shallowTerms[i], CORNERS(i), elements[i], shores[i]);
            if (now == isShore[i]) continue;
            for (int32_t node : corners_[i].node)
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
          FOR_EACH(i) stepWeir(weirTerms_[i - firstWeir], *corners[i][0], *corners[i][1], elements[i]);
          break;
        case Instruction::ShallowNodes:
          FOR_EACH(i)
          stepShallowNode(nodeTerms[i], hybrid, INFLOWS(i), shoresAround[i].load(std::memory_order_relaxed), shoreOf,
                          nodes[i]);
          break;
        case Instruction::DeepNodes:
          FOR_EACH(i) stepDeepNode<false>(nodeTerms[i], INFLOWS(i), nodes[i]);
          break;
        case Instruction::DeepNodesWhole:
          FOR_EACH(i) stepDeepNode<true>(nodeTerms[i], INFLOWS(i), nodes[i]);
          break;
        default:
          if (!waitFor(instruction.first, (cycle << 32) + instruction.last)) return false;
      }
#undef FOR_EACH
#undef CORNERS
#undef INFLOWS
      fetched = ahead.next();
      done_[thread].value.store((cycle << 32) + done + 1, std::memory_order_release);
    }
    return true;
  }

  LANES_INLINE void blow(int32_t i, const WindField& wind, float ramp) {
    NodeState& node = nodes_[i];
    const Place<Lanes> place = places_[i];
    Air air;
    if (!wind.at(place, air)) return applyAir(nodeTerms_[i], 0.f, 0.f, 0.f, node);
    const Lanes sectorDeg = powell_ ? wind.sectorDeg(place) : 0.f;
    const auto dragAt = [&](Lanes speed) {
      return powell_ ? powellDrag(speed, sectorDeg) : min(garrattDrag(speed), dragLimit_);
    };
    Lanes speed = roughLength(air.east, air.north), kept = windFactor_[i];
    if (roughness_.size > 0) {
      const Lanes reduction = roughnessReduction(roughness_[i], air.east, air.north, dragAt(speed), node.depth);
      speed = speed * reduction;
      kept = kept * reduction;
    }
    const Lanes stressPerWind = ramp * airOverWater_ * dragAt(speed) * speed * kept;
    applyAir(nodeTerms_[i], stressPerWind * air.east, stressPerWind * air.north,
             air.deficitPa * (ramp / (1000 * gravity)), node);
  }

  // Writes a level for each storm: NaN where the node is dry, and infinity where the water is no longer a number.
  void write(Span<float> output, size_t index, size_t node, Lanes level) const {
    const LaneArray levels = level, now = nodes_[node].level;
    const size_t perStorm = output.size / storms_.count();
    for (size_t storm = 0; storm < storms_.count(); storm++) {
      float value =
          levels[storm] + nodeTerms_[node].depthM > wetM ? levels[storm] : std::numeric_limits<float>::quiet_NaN();
      if (!std::isfinite(now[storm])) value = std::numeric_limits<float>::infinity();
      output[storm * perStorm + index] = value;
    }
  }

  void record(int step) {
    for (size_t i = 0; i < stations_.size; i++)
      write(seriesM_, i * (steps_ + 1) + step, stations_[i], nodes_[stations_[i]].level);
    for (size_t i = 0; i < snapshotSteps_.size; i++) {
      if (snapshotSteps_[i] != step) continue;
      for (size_t node = 0; node < nodeTerms_.size; node++)
        write(snapshotsM_, i * nodeTerms_.size + node, node, nodes_[node].level);
    }
    if (step == steps_) {
      for (size_t node = 0; node < nodeTerms_.size; node++) write(peakM_, node, node, nodes_[node].peak);
    }
    control_[StepsDone].store(step, std::memory_order_relaxed);
  }
};
