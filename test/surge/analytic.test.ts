/** The built-in solver against exact solutions. */
import { describe, expect, test } from 'vitest';
import { sidesOf, signedAreaM2 } from '../../core/mesh/geometry.ts';
import { BuiltinModel } from '../../core/surge/builtin/model.ts';
import { basin, FRICTIONLESS, PHYSICS, weather } from '../support/basins.ts';

const G = 9.81;
const HOUR = 3600;

async function solve(mesh, physics, storm, durationS, { siteNode = 0, intervalS, ...options } = {}) {
  const model = new BuiltinModel({ mesh, physics, durationS, siteNode }, { intervalS, threads: 1 });
  const [result] = await model.run([storm], { snapshotTimesS: [durationS], ...options });
  expect(result.reason).toBeUndefined();
  return { ...result, finalM: result.snapshots.at(-1).levelM };
}

/** A node that is reported dry holds between nothing and 0.1 m. */
function volumeM3(mesh, levelM) {
  return mesh.triangles.reduce(
    (sum, node, at) =>
      sum + (signedAreaM2(sidesOf(mesh, Math.floor(at / 3))) / 3) * (levelM[node] + mesh.depthM[node] || 0),
    0,
  );
}

/** The mean time between upward crossings of zero. */
function periodS({ intervalS, levelM }) {
  const crossings = [...levelM.keys()]
    .filter((step) => levelM[step - 1] < 0 && levelM[step] >= 0)
    .map((step) => step - levelM[step] / (levelM[step] - levelM[step - 1]));
  return (intervalS * (crossings.at(-1) - crossings[0])) / (crossings.length - 1);
}

test.each([0, 1.7])('a lake with islands, banks and deeps stays at rest at %d m', async (stillWaterM) => {
  const depth = (x, y) => 400 * Math.sin(x / 9000) ** 3 * Math.cos(y / 7000) + 4;
  const mesh = basin({
    lengthM: 60_000,
    widthM: 40_000,
    sizeM: 1500,
    depth,
    jitter: 0.5,
    centre: { lon: 10, lat: 30 },
  });
  const { peakFieldM, finalM } = await solve(mesh, { ...PHYSICS, stillWaterM }, weather(), 24 * HOUR);
  mesh.depthM.forEach((depthM, node) => {
    if (depthM + stillWaterM < 0) expect(peakFieldM[node]).toBeNaN();
    else if (depthM + stillWaterM > 0.11)
      expect(Math.max(peakFieldM[node] - stillWaterM, stillWaterM - finalM[node])).toBeLessThan(1e-5);
  });
});

describe.each([
  ['shallow', 8],
  ['deep', 150],
])('in %s water', (_, depthM) => {
  test('steady wind set-up is within 1%, and volume is kept to 1e-5', async () => {
    const mesh = basin({ lengthM: 80_000, widthM: 12_000, sizeM: 2000, depth: () => depthM, jitter: 0.4 });
    const { finalM } = await solve(mesh, { ...PHYSICS, rampS: 24 * HOUR }, weather({ windMps: 30 }), 96 * HOUR);
    // g H dH/dx = τ, so H² rises linearly.
    const [low, high] = [-40_000, 40_000].map((x) => finalM[mesh.nodeNear(x, 0)] + depthM);
    expect(Math.abs((high ** 2 - low ** 2) / ((2 * 0.001293 * 0.0025 * 900 * 80_000) / G) - 1)).toBeLessThan(0.01);
    expect(
      Math.abs(
        volumeM3(mesh, finalM) /
          volumeM3(
            mesh,
            finalM.map(() => 0),
          ) -
          1,
      ),
    ).toBeLessThan(1e-5);
  });

  test('the inverse barometer is within 1%', async () => {
    const mesh = basin({
      lengthM: 120_000,
      widthM: 120_000,
      sizeM: 5000,
      depth: () => depthM,
      jitter: 0.4,
      isOpen: () => true,
    });
    const deficitPa = (radiusM) => 5000 * Math.exp(-((radiusM / 50_000) ** 2));
    const { finalM } = await solve(mesh, { ...PHYSICS, rampS: 48 * HOUR }, weather({ deficitPa }), 168 * HOUR);
    finalM.forEach((levelM, node) => {
      expect(Math.abs(levelM - deficitPa(Math.hypot(mesh.x[node], mesh.y[node])) / (1000 * G))).toBeLessThan(
        (0.01 * 5000) / (1000 * G),
      );
    });
  });

  async function seicheError(sizeM) {
    const mesh = basin({ lengthM: 48_000, widthM: 12_000, sizeM, depth: () => depthM });
    const exactS = 96_000 / Math.sqrt(G * depthM);
    const stillWaterM = mesh.x.map((x) => 0.01 * Math.sin((Math.PI * x) / 48_000));
    const { hydrograph } = await solve(mesh, { ...FRICTIONLESS, stillWaterM }, weather(), 4 * exactS, {
      intervalS: exactS / 200,
    });
    return Math.abs(periodS(hydrograph) / exactS - 1);
  }

  test("a seiche has Merian's period, and the error falls at second order", async () => {
    const errors = [await seicheError(6000), await seicheError(3000), await seicheError(1500)];
    expect(errors[2]).toBeLessThan(0.002);
    expect(errors[0] / errors[1]).toBeGreaterThan(3);
    expect(errors[1] / errors[2]).toBeGreaterThan(3);
  });
});

test('a seiche dies away in water too deep for its time step', async () => {
  // The far end starts 45 m higher, so the rest soon holds more than its steps leave room for.
  const mesh = basin({ lengthM: 160_000, widthM: 6000, sizeM: 1000, depth: () => 2 });
  const stillWaterM = mesh.x.map((x) => (x > 30_000 ? 45 : 0));
  const { stations } = await solve(mesh, { ...PHYSICS, stillWaterM }, weather(), 168 * HOUR, {
    siteNode: mesh.nodeNear(80_000, 0),
    stations: [mesh.nodeNear(-60_000, 0)],
  });
  const lastDay = stations[0].levelM.subarray(-180);
  expect(Math.min(...lastDay)).toBeGreaterThan(13);
  expect(Math.max(...lastDay) - Math.min(...lastDay)).toBeLessThan(0.2);
});

describe("Thacker's bowl", () => {
  // A plane surface that sloshes from rest in a paraboloid, wetting and drying its sides (Thacker 1981).
  const [radiusM, centreM, shiftM] = [8000, 20, 1000];
  const omega = Math.sqrt(2 * G * centreM) / radiusM;
  const exactM = (x, timeS) =>
    ((shiftM * centreM) / radiusM ** 2) * Math.cos(omega * timeS) * (2 * x - shiftM * Math.cos(omega * timeS));

  async function slosh(sizeM) {
    const mesh = basin({
      lengthM: 20_000,
      widthM: 20_000,
      sizeM,
      depth: (x, y) => centreM * (1 - (x * x + y * y) / radiusM ** 2),
    });
    const stillWaterM = mesh.x.map((x) => exactM(x, 0));
    const halfS = Math.PI / omega;
    const { snapshots, peakFieldM } = await solve(mesh, { ...FRICTIONLESS, stillWaterM }, weather(), 2 * halfS, {
      intervalS: halfS / 40 + 1e-9,
      snapshotTimesS: [halfS, 2 * halfS],
    });
    const errors = snapshots.map(({ timeS, levelM }) => {
      const wet = [...levelM.keys()].filter((node) => exactM(mesh.x[node], timeS) + mesh.depthM[node] > 0.5);
      const sum = (of) => wet.reduce((total, node) => total + of(node) ** 2, 0);
      return Math.sqrt(
        sum((node) => (levelM[node] || -mesh.depthM[node]) - exactM(mesh.x[node], timeS)) /
          sum((node) => exactM(mesh.x[node], timeS)),
      );
    });
    return { error: Math.max(...errors), highestM: Math.max(...peakFieldM.filter(Number.isFinite)) };
  }

  test('is followed to 5% over a period, better as the mesh is refined, with no spike at the shore', async () => {
    const [coarse, fine] = [await slosh(400), await slosh(100)];
    expect(fine.error).toBeLessThan(0.05);
    expect(fine.error).toBeLessThan(coarse.error / 2);
    expect(Math.abs(fine.highestM / exactM(radiusM + shiftM, 0) - 1)).toBeLessThan(0.05);
  });
});

test('a flood plain is flooded, then drained, and no water is made or lost', async () => {
  const mesh = basin({
    lengthM: 60_000,
    widthM: 8000,
    sizeM: 500,
    depth: (x) => Math.min(10, (15_000 - x) / (x < 18_000 ? 2000 : 200)),
    jitter: 0.4,
  });
  const storm = weather({ windMps: 45 });
  const [first] = storm.frames;
  storm.frames = [
    first,
    { ...first, timeS: 30 * HOUR },
    { ...first, timeS: 40 * HOUR, background: { speedMps: 0, towardDeg: 90 } },
  ];
  const siteNode = mesh.nodeNear(17_000, 0);
  const { state, hydrograph, peakFieldM, snapshots } = await solve(
    mesh,
    { ...PHYSICS, rampS: 12 * HOUR },
    storm,
    100 * HOUR,
    { siteNode, snapshotTimesS: [0, 30 * HOUR, 100 * HOUR] },
  );
  expect(state).toBe('complete');
  expect([hydrograph.levelM[0], hydrograph.levelM.at(-1)]).toEqual([Number.NaN, Number.NaN]);
  expect(peakFieldM[mesh.nodeNear(30_000, 0)]).toBeNaN();
  // What is missing lies in films too thin to report, on at most a quarter of the basin.
  const [before, during, after] = snapshots.map(({ levelM }) => volumeM3(mesh, levelM));
  for (const later of [during, after]) {
    expect(later / before - 1).toBeLessThan(1e-5);
    expect(before - later).toBeLessThan(0.1 * 0.25 * 60_000 * 8000);
  }
});

test('volume is kept to 1e-5 through drying and wetting again', async () => {
  const mesh = basin({
    lengthM: 60_000,
    widthM: 10_000,
    sizeM: 1000,
    depth: (x, y) => 0.5 + ((x + 30_000) / 60_000) ** 4 * 200 + Math.cos(y / 900) ** 2,
    jitter: 0.5,
  });
  const storm = weather({ windMps: 50 });
  storm.frames.push(
    { ...storm.frames[0], timeS: 20 * HOUR },
    { ...storm.frames[0], timeS: 24 * HOUR, background: { speedMps: 0, towardDeg: 90 } },
  );
  const { snapshots } = await solve(mesh, PHYSICS, storm, 72 * HOUR, { snapshotTimesS: [0, 20 * HOUR, 72 * HOUR] });
  expect(snapshots.map(({ levelM }) => levelM.some(Number.isNaN))).toEqual([false, true, false]);
  expect(Math.abs(volumeM3(mesh, snapshots[2].levelM) / volumeM3(mesh, snapshots[0].levelM) - 1)).toBeLessThan(1e-5);
});

describe('steady flow down a channel', () => {
  async function flowing(friction) {
    const mesh = basin({ lengthM: 40_000, widthM: 4000, sizeM: 1000, depth: () => 0.8, isOpen: (x) => x < -19_999 });
    const stillWaterM = mesh.x.map((x) => (x < -19_999 ? 0.3 : 0));
    const { finalM } = await solve(mesh, { ...PHYSICS, friction, stillWaterM }, weather(), 4 * HOUR);
    return finalM[mesh.nodeNear(-10_000, 0)];
  }

  test("Manning's and the hybrid law match the quadratic law with the same coefficient", async () => {
    const depthM = 0.97;
    const manning = await flowing({ coefficient: 0.001, manningN: 0.04 });
    expect(manning / (await flowing({ coefficient: (G * 0.04 ** 2) / Math.cbrt(depthM) }))).toBeCloseTo(1, 1);
    const hybrid = await flowing({ coefficient: 0.005, hybrid: { breakM: 30, theta: 10, gamma: 1 / 3 } });
    expect(hybrid / (await flowing({ coefficient: 0.005 * Math.cbrt(30 / depthM) }))).toBeCloseTo(1, 1);
    expect(await flowing({ coefficient: 0.001 })).toBeGreaterThan(1.3 * manning);
  });
});

describe('weirs', () => {
  /** The sea, held at `seaM`, west of a levee 4 km long; and east of it a closed polder of 16 km², 4 m deep. */
  function polder(seaM, insideM, crestM) {
    const sea = basin({ lengthM: 4000, widthM: 4000, sizeM: 500, depth: () => 30, isOpen: (x) => x < -1999 });
    const count = sea.ids.length;
    const side = (x) => Int32Array.from([...sea.x.keys()].filter((node) => sea.x[node] === x));
    const [nodes, paired] = [side(2000), side(-2000).map((node) => node + count)];
    const all = (value) => new Float64Array(nodes.length).fill(value);
    const twice = (values, second) => values.constructor.from([...values, ...values.map(second)]);
    const mesh = {
      ...sea,
      ids: twice(sea.ids, (id) => id + count),
      lon: twice(sea.lon, (lon) => lon + 0.0362),
      lat: twice(sea.lat, (lat) => lat),
      depthM: twice(sea.depthM, () => 30),
      triangles: twice(sea.triangles, (node) => node + count),
      boundaries: [
        { type: 24, nodes, weir: { paired, crestM: all(crestM), subcritical: all(0.9), supercritical: all(0.8) } },
      ],
    };
    const stillWaterM = mesh.lon.map((_, node) => (node < count ? seaM : insideM));
    const inside = (levelM) => volumeM3(sea, levelM.subarray(count)) / 16e6 - 30;
    return { mesh, physics: { ...PHYSICS, stillWaterM }, inside };
  }

  test('a levee holds back water below its crest', async () => {
    const { mesh, physics, inside } = polder(1.9, 0, 2);
    expect(inside((await solve(mesh, physics, weather(), 6 * HOUR)).finalM)).toBeCloseTo(0, 4);
  });

  test('free overflow is C √g (⅔ head)^1.5 for each metre', async () => {
    const { mesh, physics, inside } = polder(2.5, -5, 2);
    const { finalM } = await solve(mesh, physics, weather(), 8 * HOUR);
    expect(Math.abs((inside(finalM) + 5) / ((0.8 * Math.sqrt(G) * (1 / 3) ** 1.5 * 8 * HOUR) / 4000) - 1)).toBeLessThan(
      0.02,
    );
  });

  test.each([1, -1])('drowned overflow is C h₂ √(2g fall), either way (%d)', async (way) => {
    const { mesh, physics, inside } = polder(2.5, 2.5 - 0.1 * way, 2);
    const { snapshots } = await solve(mesh, physics, weather(), 4 * HOUR, {
      intervalS: 60,
      snapshotTimesS: [420, 4 * HOUR],
    });
    let levelM = 2.5 - 0.1 * way;
    for (let second = 0; second < 420; second++)
      levelM += (way * 0.9 * (Math.min(levelM, 2.5) - 2) * Math.sqrt(2 * G * Math.abs(2.5 - levelM))) / 4000;
    expect(Math.abs(inside(snapshots[0].levelM) - levelM)).toBeLessThan(0.01);
    expect(inside(snapshots[1].levelM)).toBeCloseTo(2.5, 2);
  });

  test('an outer weir drains the water down toward its crest', async () => {
    const mesh = basin({ lengthM: 4000, widthM: 4000, sizeM: 500, depth: () => 30 });
    const nodes = Int32Array.from([...mesh.x.keys()].filter((node) => mesh.x[node] === 2000));
    mesh.boundaries = [
      {
        type: 23,
        nodes,
        weir: { crestM: Float64Array.from(nodes, () => -1), supercritical: Float64Array.from(nodes, () => 1) },
      },
    ];
    const { finalM } = await solve(mesh, PHYSICS, weather(), 2 * HOUR);
    // dh/dt = −k h^1.5, so h = (1 + kt/2)⁻².
    expect(volumeM3(mesh, finalM) / 16e6 - 29).toBeCloseTo(
      (1 + (Math.sqrt(G) * (2 / 3) ** 1.5 * 2 * HOUR) / 4000 / 2) ** -2,
      2,
    );
  });
});

describe('shelter from the wind', () => {
  const mesh = basin({ lengthM: 40_000, widthM: 8000, sizeM: 2000, depth: () => 20 });
  async function setUpM(extra, towardDeg = 90) {
    const { finalM } = await solve(
      mesh,
      { ...PHYSICS, rampS: 12 * HOUR, ...extra },
      weather({ windMps: 40, towardDeg }),
      48 * HOUR,
    );
    return finalM[mesh.nodeNear(20_000, 0)] - finalM[mesh.nodeNear(-20_000, 0)];
  }

  test('a canopy scales the stress, and roughness the wind that blows its way', async () => {
    const open = await setUpM({});
    expect((await setUpM({ canopy: 0.5 })) / open).toBeCloseTo(0.5, 2);
    const lengthsM = Float64Array.from({ length: 12 * mesh.ids.length }, (_, at) => (at % 12 === 0 ? 0.3 : 0));
    const roughness = { lengthsM, drownedPerM: 0.005 };
    const seaM = (0.018 / G) * 0.0025 * 1600;
    const reduction = ((0.2 / seaM) ** 0.0706 * Math.log(10 / 0.2)) / Math.log(10 / seaM);
    const drag = Math.min(0.0025, 0.00075 + 0.000067 * 40 * reduction);
    expect((await setUpM({ roughness })) / open).toBeCloseTo((reduction ** 2 * drag) / 0.0025, 2);
    expect((await setUpM({ roughness }, 270)) / open).toBeCloseTo(-1, 2);
  });
});
