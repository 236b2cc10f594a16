/** A report as PDF/A, set by Typst. */
import { NodeCompiler } from '@myriaddreamin/typst-ts-node-compiler';
import { messageOf } from '../io/errors.ts';
import type { ReportDocument } from './document.ts';
import { FONT_FAMILIES, fontsFor } from './fonts.ts';
import { TEMPLATE } from './template.ts';

/** The characters that a refusal quotes, which Typst may have written as escapes. */
function undrawable(refusal: string): string[] {
  const quoted = [...refusal.matchAll(/the text `(.*?)` could not be displayed/g)].map(([, text]) => text).join('');
  const plain = quoted.replace(/\\+u\{(\w+)\}/g, (_, code) => String.fromCodePoint(Number.parseInt(code, 16)));
  return [...new Set(plain.replace(/[ -~]/g, ''))];
}

export function pdfOf(report: ReportDocument): Buffer {
  const whole = JSON.stringify(report);
  const compiler = NodeCompiler.create({ fontArgs: [{ fontBlobs: fontsFor(whole) }] });

  // PDF/A allows no empty box, so a character that no font has is refused. It is then written as its code point.
  const set = (document: string): Buffer => {
    const compiled = compiler.compile({
      mainFileContent: TEMPLATE,
      inputs: { document, fonts: JSON.stringify(FONT_FAMILIES) },
    });
    const pages = compiled.result;
    if (!pages)
      throw new Error(`The report could not be set: ${JSON.stringify(compiled.takeDiagnostics()?.shortDiagnostics)}`);
    try {
      return compiler.pdf(pages, {
        pdfStandard: 'a-2b',
        pdfTags: false,
        creationTimestamp: Math.floor(Date.now() / 1000),
      });
    } catch (error) {
      const spelled = undrawable(messageOf(error)).reduce(
        (text, character) => text.replaceAll(character, `[U+${character.codePointAt(0)?.toString(16).toUpperCase()}]`),
        document,
      );
      if (spelled === document) throw error;
      return set(spelled);
    }
  };
  try {
    return set(whole);
  } finally {
    compiler.evictCache(0);
  }
}
