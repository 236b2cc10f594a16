import type { Study } from './study.ts';

export type PhysicsSet = Required<Omit<Study['physics'], 'set'>>;

/** `paper` reproduces the published set-up. `design` closes the loopholes in it that a search would exploit. */
export const PHYSICS_SETS: Record<Study['physics']['set'], PhysicsSet> = {
  paper: {
    drag: 'powell',
    dragLimit: 0.0025,
    frictionCoefficient: 0.0025,
    windReduction: 0.8,
    forwardMotion: false,
    inflow: false,
    decayOverLand: false,
    pressure: 'constant-density',
    inverseBarometer: false,
  },
  design: {
    drag: 'garratt',
    dragLimit: 0.0025,
    frictionCoefficient: 0.0025,
    windReduction: 0.8,
    forwardMotion: true,
    inflow: true,
    decayOverLand: true,
    pressure: 'isothermal',
    inverseBarometer: true,
  },
};

/** The study's set, with its own overrides. */
export function physicsSet({ physics }: Pick<Study, 'physics'>): PhysicsSet {
  const given = Object.entries(physics).filter(([, value]) => value !== undefined);
  return { ...PHYSICS_SETS[physics.set], ...Object.fromEntries(given) };
}
