/** The fonts that ship with Highwater, so that a report reads the same on a machine with none. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { inflateSync } from 'node:zlib';

const pathOf = createRequire(import.meta.url).resolve;

/** It has Latin, Vietnamese, Greek and Cyrillic. */
export const FONT_FAMILY = 'Inter';

/** TrueType files of `FONT_FAMILY`: regular, then semibold. */
export function fontFiles(): string[] {
  return ['400Regular', '600SemiBold'].map((face) => pathOf(`@expo-google-fonts/inter/${face}/Inter_${face}.ttf`));
}

const SCRIPTS = ['Arabic', 'Hebrew', 'Thai', 'Devanagari', 'Bengali'];

/** Each character is set in the first that has it: ours, then those usual on each system, then the last resort. */
export const FONT_FAMILIES = [
  FONT_FAMILY,
  ...SCRIPTS.map((script) => `Noto Sans ${script}`),
  ...['Noto Sans CJK SC', 'PingFang SC', 'Hiragino Sans', 'Apple SD Gothic Neo', 'Microsoft YaHei', 'Yu Gothic'],
  ...['Malgun Gothic', 'Droid Sans Fallback', 'Nirmala UI', 'Leelawadee UI', 'Myanmar Text', 'Ebrima'],
  ...['Tamil', 'Telugu', 'Kannada', 'Malayalam', 'Gujarati', 'Oriya', 'Sinhala', 'Myanmar', 'Khmer', 'Lao'].flatMap(
    (script) => [`Noto Sans ${script}`, `${script} Sangam MN`],
  ),
  ...['Noto Color Emoji', 'Apple Color Emoji', 'Segoe UI Emoji'],
  'UnifontExMono',
];

/** Typst reads no WOFF, which is a font's own tables, each deflated (W3C, WOFF 1.0). */
function unpacked(path: string): Buffer {
  const woff = readFileSync(pathOf(path));
  const count = woff.readUInt16BE(12);
  const font = Buffer.alloc(woff.readUInt32BE(16));
  woff.copy(font, 0, 4, 8);
  font.writeUInt16BE(count, 4);
  for (let index = 0, at = 12 + 16 * count; index < count; index++) {
    const [tag, from, packedBytes, bytes, checksum] = [0, 4, 8, 12, 16].map((field) =>
      woff.readUInt32BE(44 + 20 * index + field),
    );
    for (const [field, value] of [tag, checksum, at, bytes].entries())
      font.writeUInt32BE(value, 12 + 16 * index + 4 * field);
    const packed = woff.subarray(from, from + packedBytes);
    (packedBytes < bytes ? inflateSync(packed) : packed).copy(font, at);
    at += 4 * Math.ceil(bytes / 4);
  }
  return font;
}

/** Those that `text` may need. The last resort is large, so it is left out where Inter is sure to do. */
export function fontsFor(text: string): Buffer[] {
  const scripts = SCRIPTS.filter((script) => new RegExp(`\\p{Script=${script}}`, 'u').test(text)).map((script) =>
    script.toLowerCase(),
  );
  return [
    ...fontFiles().map((path) => readFileSync(path)),
    ...scripts.map((script) =>
      unpacked(`@fontsource/noto-sans-${script}/files/noto-sans-${script}-${script}-400-normal.woff`),
    ),
    ...(/[^\n -ÿ–—‘’“”…−≥↑→]/.test(text)
      ? [unpacked('@fontsource/unifontex/files/unifontex-latin-400-normal.woff')]
      : []),
  ];
}
