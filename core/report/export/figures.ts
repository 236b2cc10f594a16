/** The figures of a study's report, each as a file. */
import { createRequire } from 'node:module';
import { extname } from 'node:path';
import { InputError } from '../../io/errors.ts';
import type { StudyFigure } from '../figures.ts';
import { FONT_FAMILY, fontFiles } from '../fonts.ts';
import { type Maker, NothingToExport, type Source } from './source.ts';

/** About 300 dots to the inch, at the size that a report gives it. */
const PNG_SCALE = 3;

/** Drawing them replays a run, so both formats share one drawing. */
const drawn = new WeakMap<Source, StudyFigure[]>();

async function figuresOf(source: Source): Promise<StudyFigure[]> {
  if (!source.finished) throw new NothingToExport('The study is not finished.');
  const { studyFigures } = await import('../figures.ts');
  const figures = drawn.get(source) ?? (await studyFigures(source.project, source.id, source.replaying));
  if (figures.length === 0) throw new NothingToExport('The study has no figures.');
  drawn.set(source, figures);
  return figures;
}

/** The machine's own fonts are slow to load, and are needed only for scripts that ours lacks. */
function pngOf(svg: string): Buffer {
  const { Resvg }: typeof import('@resvg/resvg-js') = createRequire(import.meta.url)('@resvg/resvg-js');
  const loadSystemFonts = /[^\P{L}\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}]/u.test(svg);
  const font = { fontFiles: fontFiles(), defaultFontFamily: FONT_FAMILY, loadSystemFonts };
  return new Resvg(svg, { font, background: 'white', fitTo: { mode: 'zoom', value: PNG_SCALE } }).render().asPng();
}

/** One figure takes the name given. Otherwise each adds its own to it, as in "miami-hydrograph.png". */
function maker(render: (svg: string) => string | Buffer): Maker {
  return async (source, { figure }, path) => {
    const figures = await figuresOf(source);
    const chosen = figures.filter(({ name }) => name === (figure ?? name));
    if (chosen.length === 0)
      throw new InputError(
        `The study has no figure "${figure}". It has ${figures.map(({ name }) => name).join(', ')}.`,
      );
    const named = (name: string): string => `${path.slice(0, -extname(path).length)}-${name}${extname(path)}`;
    return { files: chosen.map(({ name, svg }) => ({ path: figure ? path : named(name), content: render(svg) })) };
  };
}

export const figureFiles = { svg: maker((svg) => svg), png: maker(pngOf) };
