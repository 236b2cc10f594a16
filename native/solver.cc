// The shallow-water kernel's entry points. The wrappers are core/surge/wind.ts and core/surge/builtin/kernel.ts.
#include "simulation.h"

// A simulation under way on threads of its own, so that it holds neither the event loop nor libuv's small pool.
struct Task {
  Simulation simulation;
  Napi::Promise::Deferred outcome;
  std::thread leader;
  std::atomic<bool> isExhausted{false};

  Task(Napi::Env env, const Fields& fields) : simulation(fields), outcome(Napi::Promise::Deferred::New(env)) {}

  // An exception that left a thread would end the process.
  template <class Work>
  void guard(Work work) {
    try {
      work();
    } catch (const std::exception&) {
      isExhausted = true;
      simulation.cancel();
    }
  }

  void run() {
    std::vector<std::thread> team;
    guard([&] {
      simulation.start();
      for (size_t thread = 1; thread < simulation.threadCount(); thread++)
        team.emplace_back([this, thread] { guard([&] { simulation.run(thread); }); });
      simulation.run(0);
    });
    for (std::thread& thread : team) thread.join();
  }

  void settle(Napi::Env env) {
    if (simulation.isFinished()) return outcome.Resolve(env.Undefined());
    const char* reason = isExhausted ? "The solver ran out of memory or threads." : "The solver was cancelled.";
    outcome.Reject(Napi::Error::New(env, reason).Value());
  }
};

static Napi::Value simulate(const Napi::CallbackInfo& info) {
  const Napi::Env env = info.Env();
  Task* task = new Task(env, Fields(info[0]));
  // The finaliser also runs when the process quits in mid-run, and must then stop the threads before the arrays go.
  auto channel = Napi::ThreadSafeFunction::New(env, Napi::Function(), "solver", 0, 1, [task](Napi::Env) {
    task->simulation.cancel();
    task->leader.join();
    delete task;
  });
  task->leader = std::thread([task, channel] {
    task->run();
    const napi_status status = channel.BlockingCall([task](Napi::Env env, Napi::Function) { task->settle(env); });
    if (status == napi_ok) channel.Release();
  });
  return task->outcome.Promise();
}

// One storm's wind and pressure at given points and times. Here the lanes hold points.
static void evaluateWind(const Napi::CallbackInfo& info) {
  const Fields fields(info[0]);
  const Storms storm(fields.group("storms"));
  require(storm.count() == 1, "number of storms");
  require(storm.isFinite[0], "storm");
  const Buffer<double> timesS = fields.array<double>("timesS"), lon = fields.array<double>("lon"),
                       lat = fields.array<double>("lat", lon.size);
  const size_t points = lon.size;
  const char* names[] = {"eastMps", "northMps", "deficitPa"};
  const Napi::Value given[] = {fields.value(names[0]), fields.value(names[1]), fields.value(names[2])};
  Span<float> outputs[3];
  for (int i = 0; i < 3; i++) {
    outputs[i] = arrayOf<float>(given[i], names[i]);
    require(outputs[i].size == double(points) * timesS.size, names[i]);
    for (int other = 0; other < i; other++) requireApart(outputs[i], outputs[other], names[i]);
  }

  std::vector<Place<LaneArray>> places((points + Lanes::count - 1) / Lanes::count);
  for (size_t i = 0; i < points; i++) {
    const Place<float> one = placeAt(lon[i], lat[i]);
    Place<LaneArray>& many = places[i / Lanes::count];
    const int lane = i % Lanes::count;
    many.lon[lane] = one.lon, many.sinLon[lane] = one.sinLon, many.cosLon[lane] = one.cosLon;
    many.lat[lane] = one.lat, many.sinLat[lane] = one.sinLat, many.cosLat[lane] = one.cosLat;
  }
  WindField wind;
  for (size_t time = 0; time < timesS.size; time++) {
    wind.moveTo(storm, timesS[time]);
    for (size_t first = 0; first < points; first += Lanes::count) {
      Air air = {0.f, 0.f, 0.f};
      wind.at(places[first / Lanes::count], air);
      const LaneArray found[] = {air.east, air.north, air.deficitPa};
      for (int i = 0; i < 3; i++)
        std::copy_n(found[i].lane, std::min<size_t>(Lanes::count, points - first), &outputs[i][time * points + first]);
    }
  }
}

void exportSolver(Napi::Env env, Napi::Object exports) {
  exports.Set("lanes", Lanes::count);
  exports.Set("simulate", Napi::Function::New(env, simulate));
  exports.Set("evaluateWind", Napi::Function::New(env, evaluateWind));
}
