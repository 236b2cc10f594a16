/** The assumptions and limits that apply to a study, in plain words. */
import { UNSTATED_DATUM } from '../../schema/levels.ts';
import { physicsSet } from '../../schema/physics.ts';
import type { Reported } from '../context.ts';
import { present } from '../document.ts';

function ofStorm({ study }: Reported): string[] {
  const { forwardMotion, inflow, decayOverLand, windReduction } = physicsSet(study);
  const profile = study.storm.profile === 'holland' ? 'Holland (1980)' : 'Chavas, Lin and Emanuel (2015)';
  return [
    `The storm has the profile of ${profile}, and its wind at 10 m is ${windReduction} of the gradient wind.`,
    `${forwardMotion ? 'Part of its forward motion is added to the wind' : 'Its forward motion adds nothing to the wind'}, and the wind ${inflow ? 'spirals inward' : 'circles with no inflow'}.`,
    decayOverLand
      ? 'It weakens while its eye is over land, and does not recover.'
      : 'It does not weaken over land, where it may stand at full strength for the whole run.',
    `It keeps a steady speed on a ${study.tracks.curvatureDegPer100Km ? 'straight or evenly curved' : 'straight'} track. Tracks that loop, stall or lie outside the ranges searched could raise more.`,
  ];
}

export function assumptionsOf(it: Reported): string[] {
  const { study, result } = it;
  const { levels, datum, site, stillWater } = result;
  const hasAllowances = study.water.allowances.length > 0;
  return present(
    'The potential height is the highest surge found for this storm over the tracks searched. It has no probability or return period.',
    ...result.notes,
    ...ofStorm(it),
    result.solver === 'builtin'
      ? `The flow is depth-averaged, with no rivers${stillWater.tideM ? ', and the tide stands still at its level throughout' : ''}. The height has not been confirmed with ADCIRC.`
      : 'The flow is depth-averaged. Rivers and a moving tide are present only if the deck has them.',
    `The level is that of one node of the mesh, ${site.movedKm.toFixed(1)} km from the point asked for. Features smaller than the elements there are not seen.`,
    datum === UNSTATED_DATUM && "The mesh's datum was not stated, so no level here can be tied to a survey.",
    levels &&
      levels.datum !== datum &&
      `The table of levels is on ${levels.datum}. Maps and charts are on the mesh's datum, ${datum}.`,
    hasAllowances
      ? 'Allowances are the values given. They are added on top, and are not simulated.'
      : 'No allowance is made for waves or freeboard.',
  );
}
