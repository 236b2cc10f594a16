import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { printable } from './document.ts';
import { FONT_FAMILY } from './fonts.ts';

/** Of a figure that spans the page, in pixels. */
export const FULL_WIDTH = 640;
export const SVG_FONT = `${FONT_FAMILY}, system-ui, sans-serif`;
export const XML_HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** Text, fit for an element or a quoted attribute of XML or HTML. */
export function escaped(text: string): string {
  return printable(text).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** A chart as the text of an SVG file, dark on white. It must have no title, caption or legend, which are HTML. */
export function svgOf(options: Plot.PlotOptions): string {
  const { document } = parseHTML('<!doctype html><html><body></body></html>');
  const svg = Plot.plot({ ...options, document });
  if (svg.localName !== 'svg') throw new Error('A chart with a title, caption or legend is not one SVG.');
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  svg.setAttribute('font-family', SVG_FONT);
  svg.setAttribute('color', '#1a1a1a');
  const paper = document.createElementNS('http://www.w3.org/2000/svg', 'rect');
  for (const [name, value] of Object.entries({ width: '100%', height: '100%', fill: 'white' }))
    paper.setAttribute(name, value);
  svg.prepend(paper);
  return `${XML_HEAD}${printable(svg.outerHTML).replaceAll('&nbsp;', '&#160;')}\n`;
}

/** With the size and margins of a report's page, unless it has its own. */
export function chartOf(options: Plot.PlotOptions, height: number, width = FULL_WIDTH): string {
  const usual = { marginTop: 32, marginBottom: 36, marginLeft: 40, marginRight: 16, style: { fontSize: '11px' } };
  return svgOf({ ...usual, height, ...options, width });
}

/** For a figure that travels alone: with a line of small print beneath it. */
export function withFootnote(svg: string, text: string): string {
  const [width, height] = (/viewBox="0 0 ([\d.]+) ([\d.]+)"/.exec(svg) as string[]).slice(1).map(Number);
  const lines = text.match(new RegExp(`\\S.{0,${Math.floor(width / 6)}}(?=\\s|$)|\\S+`, 'gu')) ?? [];
  const whole = height + 14 * lines.length + 10;
  return [
    `${XML_HEAD}<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${whole}" viewBox="0 0 ${width} ${whole}">`,
    '<rect width="100%" height="100%" fill="white"/>',
    svg.replace(XML_HEAD, ''),
    `<g font-family="${SVG_FONT}" font-size="10" fill="#555">`,
    ...lines.map((line, at) => `<text x="6" y="${height + 14 * (at + 1)}">${escaped(line)}</text>`),
    '</g></svg>\n',
  ].join('\n');
}
