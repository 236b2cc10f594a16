/** Every reader, given its sample as Windows, spreadsheets and people save it. */
import { expect, test } from 'vitest';
import { scratch } from '../support/harness.ts';
import { READERS } from '../support/readers.ts';

const FORMS = {
  'a byte-order mark': (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'mixed line ends': (text) => text.replace(/\n/g, (_, at) => ['\n', '\r\n', '\r'][at % 3]),
  'semicolons and decimal commas': (text) => text.replaceAll(',', ';').replace(/(\d)\.(\d)/g, '$1,$2'),
  'title rows': (text) => `Données du port\nSaved in May\n${text}`,
  'blank rows': (text) => `${text.replace(/(\d)\n/g, '$1\n\n')}\n`,
  'upper case': (text) => text.toUpperCase(),
  'lower case': (text) => text.toLowerCase(),
};

const COMMA = /line \d+: .*decimal (mark|point)/;
const [NO_JSON, MISSPELT] = [/is not valid JSON/, /Unrecognized key|must|missing/];
const JSON_FAULTS = {
  'semicolons and decimal commas': NO_JSON,
  'title rows': NO_JSON,
  'upper case': MISSPELT,
  'lower case': MISSPELT,
};
/** The forms that a format forbids, and what is said of them. */
const REFUSED = {
  'fort.14': { 'semicolons and decimal commas': COMMA, 'title rows': /line 2: expected the number of elements/ },
  'fort.13': { 'semicolons and decimal commas': COMMA, 'title rows': /line 2: expected the number of nodes/ },
  'fort.15': { 'semicolons and decimal commas': COMMA, 'title rows': /line 3: expected NFOVER/ },
  'fort.61': { 'semicolons and decimal commas': COMMA, 'title rows': /line 2: expected the number of records/ },
  'relief.asc': { 'semicolons and decimal commas': COMMA },
  'study.json': { ...JSON_FAULTS, 'upper case': NO_JSON },
  'campaign.json': { ...JSON_FAULTS, 'upper case': NO_JSON },
  'climate.json': JSON_FAULTS,
};
/** Formats with no header list a title among the rows that were left out. */
const LISTS_TITLES = ['atcf.dat', 'hurdat.txt', 'extended.txt'];

const inAnyCase = (value) => JSON.stringify(value).toLowerCase();

test.each(Object.keys(READERS))('%s gives the same values, or names the cause', async (name) => {
  const { sample, read, known } = READERS[name];
  const { put } = scratch();
  const readText = (text) => read(put(`côte à ${name}`, text));
  const clean = await readText(sample);
  expect(known[0].split('.').reduce((value, key) => value[key], clean)).toBe(known[1]);
  for (const [form, change] of Object.entries(FORMS)) {
    const [reading, refusal] = [(async () => readText(change(sample)))(), REFUSED[name]?.[form]];
    if (refusal) await expect(reading, form).rejects.toThrow(refusal);
    else if (form === 'title rows' && LISTS_TITLES.includes(name))
      expect(await reading).toMatchObject({ tracks: clean.tracks, leftOut: [{ line: 1 }, { line: 2 }] });
    else expect(inAnyCase(await reading), form).toBe(inAnyCase(clean));
  }
});
