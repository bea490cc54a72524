// Every output format. To add one, give it a row here, and a module that exports `draw` in `render/formats.ts`.

/** Other pages of the same site. */
export interface SiteLinks {
  index: string;
  parent?: string;
  children: { href: string; isFork: boolean }[];
  /** The page's own, where the site has one. */
  address?: string;
}

export interface QuoteOptions {
  /** Numbered as in the page's links. */
  steps?: [from: number, to: number][];
  /** Of the whole replay. */
  address?: string;
}

export interface DrawOptions {
  maxBytes: number;
  /** Otherwise a quote aims far below the limit. */
  isSizeAsked?: boolean;
  quote?: QuoteOptions;
  links?: SiteLinks;
  /** The id of the step that a page opens on. */
  startAt?: string;
  /** Set for a bug report, which leads with what went wrong: in one turn, or anywhere. */
  report?: { focus?: number };
}

interface FormatRow {
  /** For the editor's menu. */
  name: string;
  /** The first is the one that it writes. */
  extensions: [string, ...string[]];
  /** GitHub drops a picture that is embedded in Markdown. */
  holdsImages?: true;
}

export const FORMATS = ['html', 'markdown', 'json', 'summary', 'svg', 'quote'] as const;
export type Format = (typeof FORMATS)[number];

export const FORMAT_ROWS: Record<Format, FormatRow> = {
  html: { name: 'Replay page', extensions: ['.html', '.htm'], holdsImages: true },
  markdown: { name: 'Markdown', extensions: ['.md', '.markdown'] },
  json: { name: 'JSON', extensions: ['.json'], holdsImages: true },
  summary: { name: 'Summary', extensions: ['.summary.md'] },
  svg: { name: 'Animated picture', extensions: ['.svg'] },
  quote: { name: 'Quote', extensions: ['.quote.html'], holdsImages: true },
};

export const extensionOf = (format: Format): string => FORMAT_ROWS[format].extensions[0];

/** By the end of a file's name. A double extension, as the summary has, comes before a single one. */
export function formatOf(file: string): Format | undefined {
  const name = file.toLowerCase();
  const fitting = FORMATS.filter((format) => FORMAT_ROWS[format].extensions.some((each) => name.endsWith(each)));
  return fitting.sort((a, b) => extensionOf(b).split('.').length - extensionOf(a).split('.').length)[0];
}
