import { expect, test } from 'vitest';
import { readSounding } from '../../core/climate/sounding-table.ts';
import { readJsonObject } from '../../core/io/json.ts';
import { climateSchema } from '../../core/schema/climate.ts';
import { relativeHumidityOf, vapourHpaOf } from '../../core/storm/moist-air.ts';
import { fileOf } from '../support/basins.ts';
import { readCsv } from '../support/data.ts';
import { highwater, scratch } from '../support/harness.ts';
import { LEVELS, soundingText, specificHumidity } from './air.ts';

const read = (text, id) => readSounding(fileOf(text), id).sort((a, b) => b.pressureHpa - a.pressureHpa);
const dewPointC = (air) => 243.5 / (17.67 / Math.log(vapourHpaOf(air) / 6.112) - 1);
const celsius = (air) => air.temperatureK - 273.15;

test.each([
  soundingText(undefined, undefined, LEVELS.toReversed()),
  soundingText('plev,ta,hus', (air) => [100 * air.pressureHpa, air.temperatureK, specificHumidity(air)]),
  soundingText('Pressure (mb),Temp (°F),RH (%)', (air) => [
    air.pressureHpa,
    32 + 1.8 * celsius(air),
    100 * relativeHumidityOf(air),
  ]),
  soundingText('Key West\nPRES,HGHT,TEMP,DWPT\nhPa,m,C,C', (air) => [air.pressureHpa, 0, celsius(air), dewPointC(air)]),
  soundingText('level,t,r\nkPa,K,kg kg-1', (air) => [air.pressureHpa / 10, air.temperatureK, air.mixingRatio]),
  soundingText().replaceAll(',', ';').replaceAll('.', ',').replace('\n850', '\n900;-9999;-9999\n850'),
])('a sounding is the same however it was saved: %#', (text) => {
  expect(read(text)).toEqual(
    LEVELS.map(({ pressureHpa, temperatureK, mixingRatio }) => ({
      pressureHpa,
      temperatureK: expect.closeTo(temperatureK, 6),
      mixingRatio: expect.closeTo(mixingRatio, 8),
    })),
  );
});

test.each([
  [soundingText().replace(/\n1000,[^,]*/, '\n1000,'), /line 2: .* lowest level/],
  [soundingText('p,t,r'), /line 1: no column gives the mixing ratio/],
  [soundingText('p,t (K),mixr'), /line 2: no air is at/],
  [soundingText('p,t,mixr (kg/kg)'), /line 2: .* cannot hold/],
  [soundingText('p,t_c,mixr\nhPa,K,g/kg'), /line 1: the unit of "t_c"/],
  [soundingText().replace('\n1000', '\n"1,000"'), /line 2: .* thousands/],
  [soundingText(undefined, undefined, [...LEVELS, ...LEVELS]), /line 16: 1000 hPa is repeated/],
])('an unclear sounding is refused: %#', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('one of several soundings must be chosen', () => {
  const both = ['a', 'b'].flatMap((id, warmer) => LEVELS.map((air) => ({ ...air, id, warmer })));
  const text = soundingText(
    'sounding,p,t,mixr',
    (air) => [air.id, air.pressureHpa, air.temperatureK + air.warmer, air.mixingRatio],
    both,
  );
  expect(read(text, 'b')[0].temperatureK).toBe(301);
  expect(() => read(text)).toThrow(/holds 2 soundings.*a, b/);
  expect(() => read(text, 'c')).toThrow(/no sounding "c"/);
});

test('the commands agree, from a sounding to a climate file', async () => {
  const { folder, put, path } = scratch();
  const run = (line) => highwater(folder, line.split(' '));
  put('air.csv', soundingText());
  const source = '--sounding air.csv --sst 29 --json';
  const { potentialSize } = (
    await run(`climate --site=150,-18 --name Now --out now.json --curve curve.csv ${source}`)
  ).json();
  const climate = climateSchema.parse(readJsonObject(path('now.json')));
  expect(climate).toMatchObject({ name: 'Now', latitude: -18, relativeHumidity: 0.8, ambientHpa: 1013 });
  expect(readCsv(path('curve.csv')).at(-1).rmax_km).toBeCloseTo(potentialSize.rMaxKm, 3);
  expect((await run(`storm intensity ${source}`)).json().gradientWindMps).toBeCloseTo(climate.potentialIntensityMps, 3);

  const row = (lat) => `${climate.potentialIntensityMps},1013,29,${climate.outflowK},${lat},0.8\n`;
  const header = 'vmax_mps,ambient_hpa,sst_c,outflow_k,lat_deg,relative_humidity\n';
  put('sizes.csv', header + row(-18));
  expect((await run('storm size sizes.csv --json')).json().rows[0].rmaxKm).toBe(potentialSize.rMaxKm);
  put('sizes.csv', header + row(-18) + row(2));
  expect(await run('storm size sizes.csv --json')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/sizes.csv, line 3: .*equator/),
  });
});
