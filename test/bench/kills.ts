import { killer } from '../support/kills.ts';
import { folder, table } from './measure.ts';

const KILLS = { study: 60, campaign: 40, 'mesh import': 25, 'winds train': 20, export: 20, deck: 15, report: 20 };

/** 200 kills at seeded moments. It throws at the first that loses anything. */
export async function kills() {
  const kill = await killer(folder, 2027);
  const row = table('Command', 'Kills', 'Resumed', 'Finished runs kept', 'Killed within a file');
  for (const [name, count] of Object.entries(KILLS)) {
    const found = [];
    while (found.length < count) found.push(await kill(name));
    const total = (key) => found.reduce((sum, each) => sum + Number(each[key] ?? 0), 0);
    row(name, count, total('isStored'), total('runsKept'), total('leftPart'));
  }
}
