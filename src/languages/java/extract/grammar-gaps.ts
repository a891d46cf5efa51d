// Valid Java that the grammar rejects, respelled at the same offsets so that it parses.
import { blank } from '../../../model/text.ts';

/** `String @Nullable ... names` */
const ANNOTATED_DOTS = /(?:@[\w$.]*[\w$]\s*){1,4}(?=\.\.\.)/g;
const MODULE_IMPORT = /\bimport +module +[\w$.]+ *;/g;
const PATTERN = /\b(?:case|instanceof)\s[\w$.<>?,()[\]\s]+/g;
const QUALIFIED_RECORD = /(?<![\w$.])(?:[\w$]+\.)+[A-Z][\w$]*(?=\s*[(<])/g;

export interface Respelled {
  text: string;
  /** The annotations that had to be left out. */
  annotations: { name: string; start: number }[];
}

/** A qualified record pattern becomes one identifier, whose spelling in the source still has its dots. */
export function respell(source: string): Respelled {
  const annotations: Respelled['annotations'] = [];
  const text = source
    .replace(MODULE_IMPORT, blank)
    .replace(PATTERN, (pattern) =>
      pattern.replace(/\bfinal\s/g, blank).replace(QUALIFIED_RECORD, (name) => name.replaceAll('.', '$')),
    )
    .replace(ANNOTATED_DOTS, (written, start: number) => {
      for (const name of written.matchAll(/[\w$.]+/g)) annotations.push({ name: name[0], start: start + name.index });
      return blank(written);
    });
  return { text, annotations };
}
