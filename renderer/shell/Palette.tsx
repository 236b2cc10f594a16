/** Finds any command, or any study, by part of its name. */
import { type KeyboardEvent, type ReactElement, useState } from 'react';
import { CLIMATES, PRESET_NAMES, presetStudy } from '../../core/schema/presets.ts';
import { cancel, command, go, prefer, setPaletteOpen, setPaused, showStudy, startStudy } from '../app/actions.ts';
import { useApp } from '../app/state.ts';
import { Dialog } from '../ui/Dialog.tsx';

function allCommands(): [string, () => unknown][] {
  const { project } = useApp.getState();
  const { jobs: [job] = [], isPaused = false } = project?.activity ?? {};
  const presets = PRESET_NAMES.flatMap((name) => CLIMATES.map((climate) => presetStudy(name, climate)));
  return [
    ['New study', () => command('new-study')],
    ...presets.map((study): [string, () => unknown] => [`Run ${study.name}`, () => startStudy(study)]),
    ...Object.entries({
      ...(job && {
        [isPaused ? 'Carry on' : 'Pause']: () => setPaused(!isPaused),
        'Cancel what is running': () => cancel(job),
      }),
      'Go back to the set-up': () => go('setup'),
      'Go to the map': () => command('map'),
      'Go to Inspect': () => command('inspect'),
      'Go to What if': () => command('what-if'),
      'Go to Levels': () => command('levels'),
      'Go to Typical storm': () => command('typical'),
      'Go to Report and exports': () => command('report'),
      'Go to Past storms': () => command('past-storms'),
      'Go to Wind models': () => command('wind-models'),
      'Go to Hindcast': () => command('hindcast'),
      'Go to Compare': () => command('compare'),
      'Go to Settings': () => command('settings'),
      'Go home': () => command('home'),
      'New project…': () => command('new-project'),
      'Open a project…': () => command('open-project'),
      'Save a copy…': () => command('save-copy'),
      'Use metres': () => prefer({ unit: 'm' }),
      'Use feet': () => prefer({ unit: 'ft' }),
      'Light theme': () => prefer({ theme: 'light' }),
      'Dark theme': () => prefer({ theme: 'dark' }),
    }),
    ...(project?.studies ?? [])
      .toReversed()
      .map(({ id, name }): [string, () => unknown] => [`Show ${name} (study ${id})`, () => showStudy(id)]),
  ];
}

export function Palette(): ReactElement {
  const [query, setQuery] = useState('');
  const [place, setPlace] = useState(0);
  const words = query.toLowerCase().split(/\s+/);
  const found = allCommands()
    .filter(([name]) => words.every((word) => name.toLowerCase().includes(word)))
    .slice(0, 10);
  const run = (at: number): void => {
    setPaletteOpen(false);
    found[at]?.[1]();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    if (step === 0) run(place);
    else setPlace((place + step + found.length) % found.length || 0);
  };
  return (
    <Dialog label="Find a command" onClose={() => setPaletteOpen(false)}>
      <input
        role="combobox"
        aria-label="Command"
        aria-controls="commands"
        aria-expanded
        aria-activedescendant={found[place] && `command-${place}`}
        placeholder="Type a command, or a study's name"
        value={query}
        onChange={({ target }) => {
          setQuery(target.value);
          setPlace(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div className="commands" id="commands" role="listbox" aria-label="Commands">
        {found.map(([name], at) => (
          <div
            key={name}
            id={`command-${at}`}
            role="option"
            tabIndex={-1}
            aria-selected={at === place}
            onClick={() => run(at)}
            onKeyDown={onKeyDown}
          >
            {name}
          </div>
        ))}
      </div>
      {found.length === 0 && <p className="quiet">Nothing has that name.</p>}
    </Dialog>
  );
}
