/** The addon under bad calls. `npm run bench -- sanitised` makes the same calls under AddressSanitizer and UBSan. */
import { expect, test } from 'vitest';
import { nativeAddon } from '../../core/io/addon.ts';
import { INSTRUCTION_SIZE, WAIT } from '../../core/surge/builtin/program.ts';
import { coastJob, EXPORTS, floodPolder, fuzz, withOutputs } from '../support/addon-faults.ts';

const addon = nativeAddon();
const sound = coastJob(4 * 3600);
const firstWait = ({ instructions }) =>
  instructions.findIndex((kind, at) => at % INSTRUCTION_SIZE === 0 && kind === WAIT);

test('every function of the addon is tried', () => {
  expect(new Set(Object.keys(addon).filter((name) => typeof addon[name] === 'function'))).toEqual(new Set(EXPORTS));
});

test.each(EXPORTS)('%s survives spoilt arguments', async (name) => {
  const { refused, accepted } = await fuzz(addon, name, name === 'simulate' ? 600 : 300);
  expect(Math.min(refused, accepted)).toBeGreaterThan(30);
});

test('a gale tops the levee, and a calm leaves the polder dry', async () => {
  const [strongM, calmM] = await floodPolder(addon);
  expect(strongM).toBeGreaterThan(0);
  expect(calmM).toBeNaN();
});

test.each([
  ['wait', ({ program }) => program.instructions.set([WAIT, 0, 1e6, 0], firstWait(program))],
  ['number of updates', ({ program }) => program.instructions.copyWithin(INSTRUCTION_SIZE + 1, 1, 2)],
  ['corner', ({ mesh }) => mesh.corners.fill(mesh.initialM.length, 0, 1)],
  ['shallowTerms', ({ mesh }) => mesh.shallowTerms.fill(Number.NaN, 6, 7)],
  ['lapsPerStep', ({ physics }) => Object.assign(physics, { lapsPerStep: 2 ** 30 })],
  ['snapshot', ({ outputs }) => outputs.snapshotSteps.fill(-1)],
  ['peakM', ({ outputs }) => Object.assign(outputs, { peakM: outputs.peakM.slice() })],
  ['peakSoFarM', ({ outputs }) => Object.assign(outputs, { peakSoFarM: outputs.seriesM })],
])('a bad %s is named', (name, spoil) => {
  const job = withOutputs(sound);
  spoil(job);
  expect(() => addon.simulate(job)).toThrow(`The addon was called with a bad ${name}.`);
});

test('a run is untouched by what happens to its inputs once it has begun', async () => {
  const [plain, spoilt] = [withOutputs(sound), withOutputs(sound)];
  const runs = [addon.simulate(plain), addon.simulate(spoilt)];
  spoilt.program.items.fill(2 ** 30);
  spoilt.mesh.nodeTerms.buffer.transfer(0);
  await Promise.all(runs);
  expect(spoilt.outputs.peakM).toEqual(plain.outputs.peakM);
});

test('a run that was stopped is not taken for finished', async () => {
  const job = withOutputs(sound);
  job.outputs.control[0] = 1;
  await expect(addon.simulate(job)).rejects.toThrow('The solver was cancelled.');
});

test('a matrix is not solved or inverted over itself', () => {
  const matrix = Float64Array.of(2, 1, 1, 2);
  expect(() => addon.invert(matrix, matrix)).toThrow(/bad matrix/);
  expect(() => addon.solveLower(matrix, matrix.subarray(2))).toThrow(/bad right-hand side/);
});
