/** Launching and judging, with scripts in place of ADCIRC, Slurm and ssh. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { checkAdcirc, testCase } from '../../../core/surge/adcirc/doctor.ts';
import { chooseForcing } from '../../../core/surge/adcirc/installation.ts';
import { AdcircModel } from '../../../core/surge/adcirc/model.ts';
import { quoted } from '../../../core/surge/adcirc/shell.ts';
import { LEAVE_RUNNING } from '../../../core/surge/model.ts';
import { scriptedAdcirc } from '../../support/adcirc.ts';
import { CLI, highwater } from '../../support/harness.ts';

const { problem, files, storm } = testCase();
const open = (space, settings) => AdcircModel.open(problem, files, { settings, workFolder: space.path('runs') });
const WAIT = { timeout: 30_000 };

async function hungPids(space) {
  await vi.waitFor(() => expect(existsSync(join(space.bin, 'pids'))).toBe(true), WAIT);
  return readFileSync(join(space.bin, 'pids'), 'utf8').trim().split(' ').map(Number);
}

function expectGone(pids) {
  const isAlive = (pid) => {
    try {
      return (
        process.kill(pid, 0) &&
        !/\) Z /.test(existsSync(`/proc/${pid}`) ? readFileSync(`/proc/${pid}/stat`, 'utf8') : '')
      );
    } catch {
      return false;
    }
  };
  return vi.waitFor(() => expect(pids.filter(isAlive)).toEqual([]), WAIT);
}

test('a sound run passes the check, through a prefix too, and leaves nothing behind', async () => {
  const space = scriptedAdcirc();
  space.program('wsl', `touch ${quoted(space.path('prefixed'))}; exec "$@"`);
  const check = await checkAdcirc(space.settings({ prefix: [join(space.bin, 'wsl')] }));
  expect(check).toMatchObject({ passed: true, version: 'v56.0.0', hasNetcdf: false, nws: 12 });
  expect(readdirSync(space.folder)).toEqual(["it's bin", 'prefixed']);
});

test.each([
  ['crash', /status 139/, /SIGSEGV/],
  ['blow-up', /blew up/, /ErrorElev/],
  ['cut-off peaks', /cut short: maxele.63, line \d+/, /50.00%/],
  ['stops early', /stops at hour 1.7 of 6.0/, /50.00%/],
  ['not a number', /node 7 stopped being a number/, /50.00%/],
  ['calm', /did not reach ADCIRC/, /50.00%/],
  ['reversed wind', /turned the wind around/, /50.00%/],
])('%s is a failure, with its cause and log', async (behaviour, reason, log) => {
  const space = scriptedAdcirc(behaviour);
  const [result] = await (await open(space, space.settings())).run([storm]);
  expect(result).toEqual({ state: 'failed', reason: expect.stringMatching(reason), log: expect.stringMatching(log) });
});

test('a run that makes no progress is stopped, with all its processes', async () => {
  const space = scriptedAdcirc('hang');
  const onProgress = vi.fn();
  const [result] = await (await open(space, space.settings({ stallMinutes: 0.05 }))).run([storm], { onProgress });
  expect(result.reason).toMatch(/no progress/);
  expect(onProgress).toHaveBeenCalledWith(0.5);
  await expectGone(await hungPids(space));
});

test("cancelling ends the run's own processes", async () => {
  const [space, stop] = [scriptedAdcirc('hang'), new AbortController()];
  const running = (await open(space, space.settings())).run([storm], { signal: stop.signal });
  const pids = await hungPids(space);
  stop.abort();
  await expect(running).rejects.toThrow(/aborted/);
  await expectGone(pids);
  expect(existsSync(space.path('runs'))).toBe(false);
});

test('ADCIRC does not outlive a Highwater that is killed', async () => {
  const space = scriptedAdcirc('hang');
  const env = {
    ...process.env,
    HIGHWATER_ADCIRC: '',
    HIGHWATER_SETTINGS: space.put('settings.json', JSON.stringify(space.settings())),
  };
  const child = spawn(process.execPath, [CLI, 'doctor'], { env });
  const pids = await hungPids(space);
  child.kill('SIGKILL');
  await once(child, 'exit');
  await expectGone(pids);
});

test('files are kept until the result is stored, and are then used again', async () => {
  const space = scriptedAdcirc();
  const model = await open(space, space.settings());
  const onResult = () => {
    throw new Error('The disk is full.');
  };
  await expect(model.run([storm], { onResult })).rejects.toThrow(/disk is full/);
  space.behave('crash');
  expect((await model.run([storm]))[0].state).toBe('complete');
  expect((await model.run([storm]))[0].state).toBe('failed');
});

test('too little disk space is found before anything runs', async () => {
  const space = scriptedAdcirc('hang');
  const model = await open(space, space.settings());
  vi.spyOn(model.writer, 'bytesNeeded', 'get').mockReturnValue(1e18);
  await expect(model.run([storm])).rejects.toThrow(/MB free, and ADCIRC's runs need/);
});

test('several ranks go through adcprep and mpirun', async () => {
  const space = scriptedAdcirc();
  const calls = quoted(space.path('calls'));
  space.program('adcprep', `echo "adcprep $*" >> ${calls}`);
  space.program('mpirun', `echo "mpirun $*" >> ${calls}; exec adcirc`);
  space.program('padcirc', 'exit 1');
  expect(await checkAdcirc(space.settings({ ranks: 3 }))).toMatchObject({ passed: true, hasMpi: true });
  expect(readFileSync(space.path('calls'), 'utf8')).toBe(
    'adcprep --np 3 --partmesh\nadcprep --np 3 --prepall\nmpirun -n 3 padcirc\n',
  );
});

test('NWS = 13 is used only where it is right', () => {
  const choose = (version, hasNetcdf, density = 1.293, forcing = 'auto') =>
    chooseForcing({ adcirc: { forcing } }, { version, hasNetcdf }, density);
  expect([
    choose('v55.02', true),
    choose('v55.01-12-gabc', true),
    choose('v56.2', false),
    choose('v56.2', true, 1.15),
  ]).toEqual([13, 12, 12, 12]);
  expect(() => choose('v55.00', true, 1.293, 'nws13')).toThrow(/reverses its winds/);
});

describe.each([undefined, 'login'])('Slurm, with host %s', (host) => {
  /** A queue that holds each job until `release`. Its ssh runs the command in another folder. */
  function cluster() {
    const space = scriptedAdcirc();
    const [queue, home] = [quoted(space.path('queue')), quoted(space.path('home'))];
    space.program(
      'sbatch',
      `mkdir -p ${queue}; printf '%s\\n' "$@" > ${queue}/arguments; pwd > ${queue}/41; echo '41;cluster'`,
    );
    space.program(
      'squeue',
      `[ -e ${queue}/41 ] && echo PENDING || { echo 'slurm_load_jobs error: Invalid job id specified' >&2; exit 1; }`,
    );
    space.program('scancel', `rm ${queue}/$1`);
    space.program('ssh', `shift 5; mkdir -p ${home}; cd ${home}; exec sh -c "$1"`);
    vi.stubEnv('PATH', space.bin + delimiter + process.env.PATH);
    const settings = space.settings({}, { enabled: true, host, partition: 'short; touch x', time: '2:00:00' });
    const isQueued = () => existsSync(space.path('queue/41'));
    const release = () => once(spawn('sh', ['-c', `cd "$(cat ${queue}/41)" && sh run.sh; rm ${queue}/41`]), 'exit');
    return { ...space, settings, isQueued, release };
  }

  async function submit(space, reason) {
    const stop = new AbortController();
    const running = (await open(space, space.settings)).run([storm], { signal: stop.signal });
    await vi.waitFor(() => expect(space.isQueued()).toBe(true), WAIT);
    stop.abort(reason);
    await expect(running).rejects.toThrow();
  }

  test('a job outlives us, and is collected later without being sent again', async () => {
    const space = cluster();
    await submit(space, LEAVE_RUNNING);
    expect(readFileSync(space.path('queue/arguments'), 'utf8')).toContain(
      '\n--ntasks=1\n--partition=short; touch x\n--time=2:00:00\nrun.sh\n',
    );
    await space.release();
    const [result] = await (await open(space, space.settings)).run([storm]);
    expect([result.state, space.isQueued(), existsSync(space.path('runs'))]).toEqual(['complete', false, false]);
    if (host) expect(readdirSync(space.path('home/highwater-runs'))).toEqual([]);
  });

  test('cancelling cancels the job', async () => {
    const space = cluster();
    await submit(space);
    expect([space.isQueued(), existsSync(space.path('runs'))]).toEqual([false, false]);
  });

  test('a job that Slurm ends is a failure', async () => {
    const space = cluster();
    await submit(space, LEAVE_RUNNING);
    await once(spawn('scancel', ['41']), 'exit');
    expect((await (await open(space, space.settings)).run([storm]))[0].reason).toMatch(/stopped before it ended/);
  });
});

test('failed runs do not end a study, give no height, and can be tried again', async () => {
  const space = scriptedAdcirc('crash');
  space.put('fort.14', files.fort14.bytes);
  const { lon, lat } = problem.mesh;
  const study = {
    site: { lon: lon[problem.siteNode], lat: lat[problem.siteNode] },
    mesh: { source: 'file', file: 'fort.14' },
    storm: { gradientWindMps: 60, outerRadiusKm: 1200 },
    tracks: { bearingDeg: 0, offsetDeg: [-0.55, -0.5], speedMps: 3, impactHour: 5, durationHours: 6, onshoreDeg: 0 },
    search: { runs: 8 },
  };
  space.put('study.json', JSON.stringify(study));
  const env = { HIGHWATER_ADCIRC: '', HIGHWATER_SETTINGS: space.path('settings.json') };
  const run = (line) => highwater(space.folder, [...line.split(' '), '--json'], env);
  const builtin = (await run('run study.json --project p.highwater')).json();
  expect(
    (await highwater(space.folder, ['confirm', '--project', 'p.highwater'], { ...env, PATH: '/usr/bin:/bin' })).stderr,
  ).toMatch(/adcirc cannot be found/);
  expect((await run('resume --project p.highwater')).json().potentialHeightM).toBe(builtin.potentialHeightM);

  await highwater(space.folder, ['settings', `adcirc.folder=${space.bin}`], env);
  const failed = (await run('confirm --project p.highwater --adcirc-runs 4')).json();
  expect(failed).toMatchObject({ state: 'failed', solver: 'adcirc', potentialHeightM: null, adcircRuns: 4 });
  expect(failed.failures[3].log).toMatch(/SIGSEGV/);
  space.behave('sound');
  const retried = (await run('resume --retry --project p.highwater')).json();
  expect(retried).toMatchObject({
    state: 'complete',
    failures: [],
    potentialHeightM: expect.closeTo(1.35, 1),
    builtinHeightM: expect.any(Number),
  });

  expect((await run('deck --project p.highwater --out deck')).status).toBe(0);
  expect(readdirSync(space.path('deck'))).toEqual(['README.txt', 'fort.14', 'fort.15', 'fort.22.nc', 'run.sh']);
  expect(readFileSync(space.path('deck/fort.14')).equals(files.fort14.bytes)).toBe(true);
  expect((await run('deck --project p.highwater --out deck')).stderr).toMatch(/not empty/);
});
