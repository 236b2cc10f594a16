/** A report as one HTML file, with no scripts and no requests. */
import { readFileSync } from 'node:fs';
import type { Block, ReportDocument, Table } from './document.ts';
import { FONT_FAMILY, fontFiles } from './fonts.ts';
import { escaped, SVG_FONT, XML_HEAD } from './svg.ts';

const STYLE = `
* { box-sizing: border-box; print-color-adjust: exact; }
html { background: #e9edf0; color: #1a1a1a; font: 14px/1.5 ${SVG_FONT}; }
body { max-width: 900px; margin: 24px auto; padding: 48px 56px; background: white; overflow-wrap: anywhere; }
h1, h2, h3 { color: #123a52; line-height: 1.25; break-after: avoid; font-weight: 600; }
h1 { margin: 0; font-size: 2em; }
h2 { margin: 1.8em 0 0.7em; padding-bottom: 0.25em; border-bottom: 1px solid #c9d2d9; font-size: 1.35em; }
h3 { margin: 1.3em 0 0.4em; font-size: 1.05em; }
main { container-type: inline-size; }
p, dd, li { white-space: pre-line; }
.byline, footer, dt, figcaption, caption, .headline span { color: #55616b; }
.byline { margin: 0.3em 0 1.2em; }
footer { margin-top: 2.5em; font-size: 0.86em; }
nav { margin-top: 2em; columns: 2; }
nav a { display: block; color: #14658a; text-decoration: none; }
.headline, .beside { display: flex; gap: 1.6em; }
.headline > *, .beside > * { flex: 1; min-width: 0; }
.headline { padding: 0.9em 1.2em; border-radius: 4px; background: #eaf3f7; }
.headline b { display: block; color: #123a52; font-size: 2.4em; line-height: 1.2; font-weight: 600; }
.notice { margin: 0.6em 0; padding: 0.55em 0.9em; border-left: 3px solid; }
.good { border-color: #1b7f4b; background: #ecf7f0; }
.caution { border-color: #c77700; background: #fdf4e3; }
.bad { border-color: #b42318; background: #fdeceb; }
figure { margin: 1.2em 0; }
figure > svg { display: block; width: 100%; height: auto; }
figcaption, caption { margin: 0.4em 0; font-size: 0.88em; text-align: left; }
figcaption b, caption b { color: #1a1a1a; }
b, th, .strong { font-weight: 600; }
table { width: 100%; margin: 1em 0; border-collapse: collapse; font-size: 0.93em; font-variant-numeric: tabular-nums; }
th, td { padding: 0.3em 0.6em; border-bottom: 1px solid #dde3e8; text-align: left; }
th { border-bottom-color: #55616b; vertical-align: bottom; overflow-wrap: normal; }
.figure { text-align: right; }
td.figure { white-space: nowrap; }
.strong { background: #eaf3f7; }
.long td { padding-block: 0.05em; }
dl { display: grid; grid-template-columns: 9.5em minmax(0, 1fr); gap: 0.35em 1em; margin: 1em 0; }
.beside dl { grid-template-columns: 6em minmax(0, 1fr); }
dd { margin: 0; }
pre { padding: 0.8em; overflow-x: auto; background: #f3f5f7; font-size: min(0.82em, 150cqw / var(--columns)); user-select: all; }
.signatures td { height: 3em; }
.signatures :is(td, th) { width: 28%; border: 1px solid #c9d2d9; }
.signatures :is(td, th):first-child { width: 16%; }
figure, pre, tr, table:not(:has(tr:nth-child(13))), .notice, .beside { break-inside: avoid; }
@media (max-width: 700px) { body { margin: 0; padding: 16px; overflow-x: auto; } .beside { display: block; } }
@page { size: A4; margin: 16mm 18mm; @bottom-right { content: "Page " counter(page) " of " counter(pages); font: 7.5pt sans-serif; } }
@media print {
  html { background: none; font-size: 8.5pt; }
  body { margin: 0; padding: 0; overflow: visible; }
  nav { display: none; }
  .beside { display: flex; }
  .summary { break-after: page; font-size: 0.92em; line-height: 1.3; }
  .summary figure > svg { max-height: 80mm; }
  pre { overflow: visible; }
}`;

/** The charts' margins are made for this font. */
function fontFaces(): string {
  const face = (path: string, at: number): string =>
    `@font-face { font-family: ${FONT_FAMILY}; font-weight: ${[400, 600][at]}; src: url(data:font/ttf;base64,${readFileSync(path, 'base64')}); }`;
  return fontFiles().map(face).join('\n');
}

/** Its text runs in the direction of its own script. */
const element = (name: string, text: string): string => `<${name} dir="auto">${escaped(text)}</${name}>`;

function tableOf({ label, caption, columns, rows, strong = [], isLong }: Table): string {
  const cells = (name: string, texts: string[]): string =>
    texts
      .map((text, at) => `<${name}${columns[at].isFigure ? ' class="figure"' : ''}>${escaped(text)}</${name}>`)
      .join('');
  return [
    `<table${isLong ? ' class="long"' : ''}><caption><b>${label}.</b> ${escaped(caption)}</caption>`,
    `<thead><tr>${cells(
      'th',
      columns.map(({ title }) => title),
    )}</tr></thead><tbody>`,
    ...rows.map((row, at) => `<tr${strong.includes(at) ? ' class="strong"' : ''}>${cells('td', row)}</tr>`),
    '</tbody></table>',
  ].join('\n');
}

function blockOf(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return element('h3', block.text);
    case 'paragraph':
      return element('p', block.text);
    case 'notice':
      return `<p class="notice ${block.tone}"><b>${escaped(block.lead)}</b> ${escaped(block.text)}</p>`;
    case 'list':
      return `<ul>${block.items.map((item) => element('li', item)).join('\n')}</ul>`;
    case 'facts':
      return `<dl>${block.rows.map(([name, value]) => element('dt', name) + element('dd', value)).join('\n')}</dl>`;
    case 'headline':
      return `<div class="headline">${block.figures.map(({ name, value, remark }) => `<div>${element('span', name)}${element('b', value)}${element('span', remark)}</div>`).join('')}</div>`;
    case 'beside':
      return `<div class="beside">${block.sides.map((side) => `<div>${blocksOf(side)}</div>`).join('')}</div>`;
    case 'command':
      return `<pre style="--columns: ${Math.max(...block.lines.map(({ length }) => length))}">${escaped(block.lines.join('\n'))}</pre>`;
    case 'signatures':
      return `<table class="signatures"><tr><th>Role</th><th>Name</th><th>Signature</th><th>Date</th></tr>${block.rows.map(([role, name]) => `<tr>${element('th', role)}${element('td', name)}<td></td><td></td></tr>`).join('')}</table>`;
    case 'figure':
      return `<figure>${block.svg.replace(XML_HEAD, '')}<figcaption><b>${block.label}. ${escaped(block.title)}.</b> ${escaped(block.caption)}</figcaption></figure>`;
    case 'table':
      return tableOf(block);
  }
}

const blocksOf = (blocks: Block[]): string => blocks.map(blockOf).join('\n');

export function htmlOf({ title, author, byline, basis, summary, sections }: ReportDocument): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="author" content="${escaped(author)}">
<title>${escaped(title)}</title>
<style>${fontFaces()}${STYLE}
</style>
</head>
<body>
<main>
<section class="summary">
${element('h1', title)}
<p class="byline">${escaped(byline)}</p>
${blocksOf(summary)}
</section>
<nav aria-label="Contents">${sections.map((section, at) => `<a href="#section-${at + 1}">${escaped(section.title)}</a>`).join('')}</nav>
${sections.map((section, at) => `<section id="section-${at + 1}">${element('h2', section.title)}\n${blocksOf(section.blocks)}</section>`).join('\n')}
</main>
<footer>Highwater · ${escaped(basis)}</footer>
</body>
</html>
`;
}
