/** The physics of a user's fort.15 and fort.13, as the built-in solver takes it, and what it cannot take. */
import { GRAVITY_MPS2 } from '../../geo/sphere.ts';
import { errorAtLine, InputError } from '../../io/errors.ts';
import type { InputFile } from '../../io/files.ts';
import { readFort13 } from '../../mesh/fort13.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import type { Friction, WaterPhysics } from '../model.ts';
import type { Entry, Fort15 } from './fort15.ts';
import { fortranLogical, fortranNumber, readNamelist, unquoted } from './namelists.ts';

export type DeckPhysics = Omit<WaterPhysics, 'rampS' | 'stillWaterM'> & Partial<Pick<WaterPhysics, 'stillWaterM'>>;

/** The attributes that are used: how many values each has at a node, and the least and greatest that are no code or slip. */
const USED = {
  mannings_n_at_sea_floor: [1, 0, 10],
  quadratic_friction_coefficient_at_sea_floor: [1, 0, 100],
  chezy_friction_coefficient_at_sea_floor: [1, 0.1, 9000],
  sea_surface_height_above_geoid: [1, -500, 5000],
  surface_submergence_state: [1, -Infinity, Infinity],
  surface_canopy_coefficient: [1, 0, 10],
  surface_directional_effective_roughness_length: [12, 0, 90],
  overland_reduction_factor: [1, 0, 90],
};
type Attribute = (name: keyof typeof USED) => Float64Array | undefined;

function frictionOf(deck: Fort15, attribute: Attribute): Friction {
  const { line, values } = deck.entries.get('CF') as Entry;
  const [law, manningN] = [deck.value('NOLIBF'), attribute('mannings_n_at_sea_floor')];
  const chezy = attribute('chezy_friction_coefficient_at_sea_floor')?.map((c) => GRAVITY_MPS2 / c ** 2);
  const nodal = chezy ?? attribute('quadratic_friction_coefficient_at_sea_floor');
  if (law !== 1 && (manningN || nodal))
    throw errorAtLine(deck.name, line, 'friction from a fort.13 needs NOLIBF = 1, and ADCIRC would stop.');
  if (law !== 1 && law !== 2)
    throw errorAtLine(deck.name, line, `NOLIBF is ${law}, but a storm needs quadratic (1) or hybrid (2) friction.`);
  if (!values.every((value, at) => value > 0 || (value === 0 && at !== 2)))
    throw errorAtLine(deck.name, line, 'the friction cannot be negative.');
  if (law === 2) return { coefficient: values[0], hybrid: { breakM: values[1], theta: values[2], gamma: values[3] } };
  // Under Manning's law CF is the floor, and a nodal coefficient counts only where n is not given.
  const coefficient =
    manningN && nodal ? nodal.map((own, node) => (manningN[node] > 0 ? values[0] : own)) : (nodal ?? values[0]);
  return { coefficient, manningN };
}

export function dragOf(deck: Fort15): Pick<DeckPhysics, 'drag' | 'dragLimit' | 'airDensityKgM3' | 'inverseBarometer'> {
  const met = readNamelist(deck.text, 'metControl');
  const number = (key: string, usual: number): number => {
    const value = fortranNumber(met.get(key.toLowerCase()) ?? String(usual));
    if (!(value > 0 && value < 100 * usual))
      throw new InputError(`${deck.name}: ${key} in &metControl cannot be ${met.get(key.toLowerCase())}.`);
    return value;
  };
  const law = unquoted(met.get('draglawstring') ?? 'default').toLowerCase();
  if (!['default', 'garratt', 'powell'].includes(law))
    throw new InputError(`${deck.name}: the drag law "${law}" is not supported. Use Garratt or Powell.`);
  return {
    drag: law === 'powell' ? 'powell' : 'garratt',
    dragLimit: number('WindDragLimit', 0.0035),
    // ADCIRC ignores rhoAir under NWS = 13.
    airDensityKgM3: Math.abs(deck.value('NWS')) % 100 === 13 ? 1.293 : number('rhoAir', 1.293),
    inverseBarometer: fortranLogical(met.get('invertedbarometeronelevationboundary') ?? 'F'),
  };
}

/** What the deck asks for that the built-in solver does its own way, or not at all. */
function unusedSettings(deck: Fort15): string[] {
  const nws = Math.abs(deck.value('NWS'));
  const settings: [boolean, string][] = [
    [deck.hasTides, 'tides'],
    [nws % 100 !== 0, "its winds and their scaling (the study's storm takes their place)"],
    [nws >= 100, 'waves and ice'],
    [deck.value('IHOT') !== 0, 'the hot start'],
    [deck.value('NCOR') === 0, 'the constant Coriolis parameter (it varies with latitude)'],
    [deck.value('NOLIFA') !== 2 || deck.value('NOLICA') === 0, 'leaving out wetting and drying or advection'],
    [true, 'its time step, duration, ramp, TAU0, eddy viscosity and drying depth'],
  ];
  return settings.flatMap(([applies, setting]) => (applies ? [setting] : []));
}

/** `inert` notes hold for both solvers; `unused` ones for the built-in solver alone. */
export function deckPhysics(
  deck: Fort15,
  fort13: InputFile | undefined,
  mesh: Mesh,
): { physics: DeckPhysics; inert: string[]; unused: string[] } {
  if (deck.attributes.length > 0 && !fort13) {
    throw new InputError(
      `${deck.name} names nodal attributes (${deck.attributes.join(', ')}), so its fort.13 is needed too.`,
    );
  }
  const named = new Set(deck.attributes);
  const found = fort13 && readFort13(fort13, mesh, (name) => name in USED && named.has(name));
  const missing = deck.attributes.find((name) => !found?.has(name));
  if (missing)
    throw new InputError(`${deck.name} names the attribute ${missing}, which ${fort13?.name} does not have.`);
  const attribute: Attribute = (name) => {
    const own = named.has(name) ? found?.get(name) : undefined;
    if (!own) return undefined;
    const [perNode, least, most] = USED[name];
    if (own.perNode !== perNode)
      throw new InputError(`${fort13?.name}: ${name} must have ${perNode} at each node, not ${own.perNode}.`);
    const at = own.values.findIndex((value) => value < least || value > most);
    if (at < 0) return own.values;
    throw new InputError(
      `${fort13?.name}: ${name} must be from ${least} to ${most}, but is ${own.values[at]} at node ${mesh.ids[Math.floor(at / perNode)]}.`,
    );
  };

  const lengthsM = attribute('surface_directional_effective_roughness_length');
  const physics: DeckPhysics = {
    ...dragOf(deck),
    friction: frictionOf(deck, attribute),
    stillWaterM: attribute('sea_surface_height_above_geoid'),
    startsDry: attribute('surface_submergence_state'),
    canopy: attribute('surface_canopy_coefficient'),
    roughness: lengthsM && { lengthsM, drownedPerM: attribute('overland_reduction_factor') ?? 1 / 30 },
  };
  const unnamed = [...(found?.keys() ?? [])].filter((name) => !named.has(name));
  const ignored = deck.attributes.filter((name) => !(name in USED));
  return {
    physics,
    inert:
      unnamed.length > 0
        ? [`The fort.15 does not name these attributes of the fort.13, so they have no effect: ${unnamed.join(', ')}.`]
        : [],
    unused: [
      `The built-in solver does not use these parts of the fort.15: ${unusedSettings(deck).join('; ')}.`,
      ...(ignored.length > 0
        ? [`The built-in solver does not use these attributes of the fort.13: ${ignored.join(', ')}.`]
        : []),
    ],
  };
}
