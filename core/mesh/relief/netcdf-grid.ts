import type { LengthUnit } from '../../geo/units.ts';
import { InputError } from '../../io/errors.ts';
import { type NetcdfVariable, withNetcdf } from '../../io/netcdf.ts';
import type { Grid } from './grid.ts';

function axis(variables: NetcdfVariable[], units: RegExp, names: RegExp): NetcdfVariable | undefined {
  const lines = variables.filter(({ shape }) => shape.length === 1);
  return (
    lines.find((variable) => units.test(variable.text('units') ?? '')) ?? lines.find(({ name }) => names.test(name))
  );
}

/** A CF or COARDS grid, such as GEBCO's. `unit` is what the user says it is in. */
export function readNetcdfGrid(path: string, unit: LengthUnit): Promise<Grid> {
  return withNetcdf(path, (variables) => {
    const lon = axis(variables, /^degrees?_?e/i, /^(lon|longitude|x)$/i);
    const lat = axis(variables, /^degrees?_?n/i, /^(lat|latitude|y)$/i);
    if (!lon || !lat) throw new InputError(`${path} has no longitude and latitude axes.`);
    const fields = variables.filter(
      ({ dimensions, shape }) =>
        [lon, lat].every((along) => dimensions.slice(-2).includes(along.dimensions[0])) &&
        shape.slice(0, -2).every((size) => size === 1),
    );
    const named = fields.filter(({ name }) => /^(z|band1|elev|height|alt|topo|depth|bath)/i.test(name));
    const [field, rival] = named.length > 0 ? named : fields;
    if (!field || rival) {
      const found = fields.map(({ name }) => name).join(', ') || 'none';
      throw new InputError(
        `${path} must have one variable of heights on its longitude and latitude, but has: ${found}.`,
      );
    }
    const stated = field.text('units') ?? '';
    if ((unit === 'm' ? /^(ft|f(oo|ee)t)/i : /^(m|met(er|re)s?)$/i).test(stated)) {
      throw new InputError(`${path} says that "${field.name}" is in ${stated}, not ${unit}.`);
    }

    const stored = field.read();
    const sign =
      /^down$/i.test(field.text('positive') ?? '') || /^sea_floor_depth/.test(field.text('standard_name') ?? '')
        ? -1
        : 1;
    if (sign > 0 && /^depth/i.test(field.name) && !field.text('positive')) {
      throw new InputError(
        `${path} does not say whether "${field.name}" is positive up or down. Give it a "positive" attribute.`,
      );
    }
    const [columns, rows] = [lon.shape[0], lat.shape[0]];
    const byRow = field.dimensions.at(-1) === lon.dimensions[0];
    const heights = new Float32Array(stored.length).map(
      (_, at) => sign * stored[byRow ? at : (at % columns) * rows + Math.floor(at / columns)],
    );
    return { lon: lon.read(), lat: lat.read(), heights };
  });
}
