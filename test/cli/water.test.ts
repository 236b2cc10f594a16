/** Still water, datums and the table of levels, as a user runs them. */
import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { levelRows, levelTable } from '../../core/schema/levels.ts';
import { basin, fort15Text, shelf } from '../support/basins.ts';
import { readCsv } from '../support/data.ts';
import { workspace } from '../support/workspace.ts';

const ONE_TRACK = '--bearing=0 --offset=-0.3 --speed=6';
/** Made-up water at the gauge of St. Petersburg, Florida, whose MHHW is 0.322 m above MSL, and NAVD88 0.076 m. */
const ST_PETERSBURG = { lon: -82.6269, lat: 27.7606 };
const atGauge = () => workspace(shelf(ST_PETERSBURG), { site: ST_PETERSBURG, physics: { decayOverLand: false } });
const itemsOf = ({ items }) => Object.fromEntries(items.map(({ kind, heightM }) => [kind, heightM]));

test('a table adds up as it is shown, in either unit and on any datum', async () => {
  const height = fc.double({ min: -2, max: 9, noNaN: true });
  await fc.assert(
    fc.property(fc.array(height, { minLength: 7, maxLength: 7 }), fc.constantFrom('m', 'ft'), (heights, unit) => {
      const [mslM, otherM, offsetM, tideM, riseM, surgeM, wavesM] = heights;
      const sea = {
        datums: [
          { name: 'NAVD88', mslM },
          { name: 'MLLW', mslM: otherM },
        ],
      };
      const setting = { sea, datum: 'NAVD88', stillWater: { mslM, offsetM, tideM, riseM } };
      const table = levelTable(
        setting,
        { surgeM },
        { datum: 'mllw', unit, allowances: [{ name: 'Waves', heightM: wavesM }] },
      );
      let sum = 0;
      for (const { value, isSum } of levelRows(table)) {
        if (isSum) expect(value).toBeCloseTo(sum, 9);
        else sum += value;
      }
      expect(table.totalM).toBeCloseTo(otherM + offsetM + tideM + riseM + surgeM + wavesM, 9);
      expect(Math.abs(table.total - table.totalM / (unit === 'ft' ? 0.3048 : 1))).toBeLessThan(0.031);
    }),
  );
});

test('tide and sea-level rise enter the simulation, where deeper water takes less set-up', async () => {
  const { json, path } = workspace();
  const [low, high] = [
    await json(`run study.json ${ONE_TRACK}`),
    await json(`run study.json ${ONE_TRACK} --tide 1 --sea-level-rise 5ft`),
  ];
  expect(low.notes.join()).toMatch(/no tide station within 200 km/);
  expect([low.stillWaterM, high.stillWaterM]).toEqual([0, 2.524]);
  expect(high.potentialHeightM / low.potentialHeightM).toSatisfy((share) => share > 0.8 && share < 0.97);
  expect(high.levels.totalM).toBeCloseTo(high.levelM, 6);
  await json('simulate study.json --tracks tracks.csv --tide 1 --hydrographs h');
  expect(readCsv(path('h/1.csv'))[0].level_m).toBe(1);
});

test("by default the still water is the nearest station's mean higher high water", async () => {
  const { json } = atGauge();
  const { levels, stillWaterM, notes } = await json(`run study.json ${ONE_TRACK}`);
  expect([stillWaterM, levels.stations]).toMatchObject([
    expect.closeTo(0.32, 2),
    [{ id: 'noaa/8726520', distanceKm: expect.closeTo(0, 0) }],
  ]);
  expect(notes.join()).toMatch(/St. Petersburg.*km away/);
  const { high10, mhhw } = await json(`tides --site=${ST_PETERSBURG.lon},${ST_PETERSBURG.lat}`);
  expect(high10.heightM - mhhw.heightM).toSatisfy((byM) => byM > 0.1 && byM < 0.35);
  expect((await json(`run study.json ${ONE_TRACK} --tide high10`)).stillWaterM).toBe(high10.heightM);
});

test('the same sea floor on another datum gives the same table', async () => {
  const { json } = atGauge();
  const wanted = `${ONE_TRACK} --sea-level-rise 0.5 --allowance Freeboard=2ft --level-unit ft --level-datum NAVD88`;
  const onMsl = await json(`run study.json ${wanted} --project p.highwater`);
  const { mslM } = onMsl.sea.datums.find(({ name }) => name === 'MLLW');
  const mesh = shelf(ST_PETERSBURG);
  const lowered = workspace(
    { ...mesh, depthM: mesh.depthM.map((depthM) => depthM - mslM) },
    { site: ST_PETERSBURG, physics: { decayOverLand: false } },
  );
  const onMllw = await lowered.json(`run study.json ${wanted} --datum mllw`);
  expect([mslM, onMllw.levelM - onMsl.levelM]).toEqual([expect.closeTo(0.37, 2), expect.closeTo(mslM, 2)]);
  expect(onMllw.levels.totalM).toBeCloseTo(onMsl.levels.totalM, 2);
  expect(onMsl.levels).toMatchObject({
    datum: 'NAVD88',
    unit: 'ft',
    total: expect.closeTo((onMsl.levelM - 0.08) / 0.3048 + 2, 1),
  });
  expect((await json('levels --project p.highwater --level-datum MLLW')).totalM).toBeCloseTo(
    onMsl.levelM + mslM + 0.6096,
    6,
  );
});

test("a deck's own level counts once: the default tide only tops it up, and a rise goes on top", async () => {
  const { json, put } = atGauge();
  put('fort.15', fort15Text({ NWP: '1\nsea_surface_height_above_geoid' }));
  const withLevel = (levelM, options = '') => {
    put('fort.13', `a\n496\n1\nsea_surface_height_above_geoid\nm\n1\n${levelM}\nsea_surface_height_above_geoid\n0\n`);
    return json(`run study.json ${ONE_TRACK} --fort15 fort.15 --fort13 fort.13${options}`);
  };
  expect((await withLevel(0.1)).stillWaterM).toBeCloseTo(0.32, 2);
  const { stillWaterM, levels, levelM } = await withLevel(0.6, ' --sea-level-rise 0.5 --datum NAVD88');
  expect([stillWaterM, levels.totalM]).toEqual([1.1, expect.closeTo(levelM, 6)]);
  expect(itemsOf(levels)).toMatchObject({
    datum: expect.closeTo(-0.08, 1.7),
    offset: expect.closeTo(0.68, 1.7),
    tide: 0,
    'sea-level-rise': 0.5,
  });
});

test('low land behind high ground does not fill with the tide', async () => {
  const mesh = basin({
    lengthM: 200_000,
    widthM: 100_000,
    sizeM: 4000,
    centre: { lon: -60, lat: 24.6 },
    depth: (_, y) => (y < 30_000 ? 5 : y < 40_000 ? -20 : -0.5),
    isOpen: (_, y) => y < -49_000,
  });
  expect((await workspace(mesh).json(`run study.json ${ONE_TRACK} --tide 2`)).state).toBe('dry');
});

test.each([
  ['run study.json --tide mhhw', /no tide station within 200 km/],
  ['run study.json --level-datum NAVD88', /No tide station near the site gives NAVD88/],
  ['run study.json --datum ODN', /gives ODN, the mesh's datum.*--msl-above-datum/],
  ['run study.json --mesh fort.14 --level-datum MLLW', /needs the mesh's own datum/],
  ['run study.json --station nowhere', /"nowhere" is not a tide station/],
  ['run study.json --sea-level-rise 50', /seaLevelRiseM must be a number from -2 to 10/],
  ['run study.json --trade-off', /needs a storm that was derived from a climate/],
  ['run study.json --wind-1min 60 --gradient-wind 60', /exactly one of gradientWindMps/],
  ['run study.json --central-pressure 900', /storm.rMaxKm is missing; storm.hollandB is missing/],
  ['run study.json --sst 15', /no (tropical )?cyclone/i],
  ['run --site=103.8,1.3 --sst 29', /equator/],
])('%s is refused', async (line, message) => {
  expect(await workspace().run(line)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(message) });
});

test("Holland's ranges are searched, and the result describes the worst storm", async () => {
  const { json } = workspace();
  const { track, storm, evidence } = await json(
    'run study.json --bearing=0 --speed=6 --central-pressure 900:950 --rmax 20:60 --holland-b 1.3',
  );
  expect(track).toMatchObject({ centralHpa: expect.closeTo(900, 0), rMaxKm: expect.closeTo(60, 0) });
  expect(storm).toMatchObject({
    centralHpa: expect.closeTo(track.centralHpa, 6),
    rMaxKm: expect.closeTo(track.rMaxKm, 6),
  });
  expect(evidence.bounds.map(({ input, gainM }) => [input, gainM > 0])).toEqual([
    ['centralHpa', true],
    ['rMaxKm', true],
  ]);
});

test('a climate is the same from options, from its file and from a study file, and its trade-off stops at the potential intensity', async () => {
  const { json, put, path } = workspace();
  const direct = await json(`run study.json ${ONE_TRACK} --sst 29`);
  expect(direct.notes.join()).toMatch(/standard/i);
  await json('climate --site=-60,25 --sst 29 --name Warm --out warm.json');
  expect(await json(`run study.json ${ONE_TRACK} --climate warm.json`)).toMatchObject({
    name: 'Study Warm',
    levelM: direct.levelM,
  });
  const study = JSON.parse(readFileSync(path('study.json'), 'utf8'));
  put('derived.json', JSON.stringify({ ...study, storm: { climate: { sstC: 29 }, tradeOff: true } }));
  const { ranges, potentialHeightM, evidence } = await json(`run derived.json ${ONE_TRACK}`);
  expect(ranges.gradientWindMps).toEqual([33, expect.closeTo(direct.storm.surfaceWindMps / 0.8, 3)]);
  expect([potentialHeightM >= direct.potentialHeightM, evidence.sweeps[0].points.at(-1).value]).toEqual([
    true,
    ranges.gradientWindMps[1],
  ]);
});

test('sensitivity agrees with studies that make the same changes', async () => {
  const { json, path } = workspace();
  const usual = await json('run study.json --sst 29 --project p.highwater');
  const { rows, heightM } = await json('sensitivity --project p.highwater --plot t.svg');
  const row = (name) => rows.find(({ factor }) => factor === name);
  expect([heightM, rows.length]).toEqual([usual.potentialHeightM, 4]);
  expect([
    row('drag').high.changeM > 0,
    row('friction').high.changeM < 0,
    row('windReduction').low.changeM < 0,
  ]).toEqual([true, true, true]);
  const again = await json('run study.json --sst 29 --supergradient 1.1');
  expect(row('supergradient').low.heightM / again.potentialHeightM).toBeCloseTo(1, 1.7);
  expect(readFileSync(path('t.svg'), 'utf8')).toMatch(/<svg.*Supergradient factor/s);
});

test("a study's level bounds a gauge's record, on the highest tide and the record's datum", async () => {
  const { json, put } = atGauge();
  const { potentialHeightM } = await json(`run study.json ${ONE_TRACK} --allowance Waves=3 --project p.highwater`);
  put(
    'gauge.csv',
    [
      'year,level',
      ...Array.from({ length: 40 }, (_, at) => [
        1980 + at,
        1.2 - 0.2 * Math.log(-Math.log((((at * 17) % 40) + 0.5) / 40)),
      ]),
    ].join('\n'),
  );
  const { location, scale, shape } = await json('extremes gauge.csv --project p.highwater --datum MLLW');
  expect(location - scale / shape - potentialHeightM).toSatisfy((overM) => overM > 0.37 + 0.5 && overM < 0.37 + 0.7);
});
