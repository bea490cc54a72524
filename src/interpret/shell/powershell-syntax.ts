// Splits PowerShell into statements, pipelines and brackets. It knows no more of the language than that.

interface Placed {
  start: number;
  end: number;
}

export interface Token extends Placed {
  type: 'bare' | 'verbatim' | 'expandable' | 'redirect';
  /** Without its quotes. */
  text: string;
}

export interface Bracket extends Placed {
  type: 'bracket';
  /** Such as `(`, `{` or `@(`. */
  opening: string;
  statements: Statement[];
}

export type Piece = Token | Bracket;

export interface Statement {
  /** The parts of its pipeline. */
  stages: Piece[][];
  /** What stands before it. */
  joint: ';' | '&&' | '||';
}

const DEEPEST = 100;
const TOKEN = new RegExp(
  [
    String.raw`(?<skipped>[ \t\r]+|\x60\r?\n|<#[\s\S]*?(?:#>|$)|#[^\n]*)`,
    String.raw`@(?<hereQuote>['"])[ \t]*\r?\n(?<here>[\s\S]*?)(?:\r?\n\k<hereQuote>@|$)`,
    `'(?<verbatim>[^']*(?:''[^']*)*)'?`,
    String.raw`"(?<expandable>[^"\x60]*(?:(?:\x60[\s\S]?|"")[^"\x60]*)*)"?`,
    String.raw`(?<redirect>[\d*]?>>?(?:&\d)?)`,
    String.raw`(?<separator>&&|\|\||[;\n|])`,
    '(?<opening>[@$]?[({])',
    '(?<closing>[)}])',
    String.raw`(?<bare>[+]?=|,|\$?[\w:]+(?=\+?=)|[^\s'"(){};|,>]+|[\s\S])`,
  ].join('|'),
  'y',
);

class Parser {
  private at = 0;

  constructor(private readonly line: string) {}

  /** Up to the bracket that closes this level, or the end. */
  statements(depth: number): Statement[] {
    const all: Statement[] = [];
    let current: Statement = { stages: [[]], joint: ';' };
    while (this.at < this.line.length) {
      const start = this.at;
      TOKEN.lastIndex = start;
      const groups = TOKEN.exec(this.line)?.groups ?? {};
      const { skipped, separator, opening, closing } = groups;
      this.at = TOKEN.lastIndex;
      const stage = current.stages.at(-1) ?? [];
      if (closing && depth > 0) break;
      if (separator === '|') current.stages.push([]);
      else if (separator && stage.length > 0) {
        all.push(current);
        current = { stages: [[]], joint: separator === '&&' || separator === '||' ? separator : ';' };
      } else if (opening && depth < DEEPEST) {
        const statements = this.statements(depth + 1);
        stage.push({ type: 'bracket', opening, statements, start, end: this.at });
      } else if (!(skipped || separator || opening || closing)) stage.push({ ...tokenOf(groups), start, end: this.at });
    }
    return current.stages[0]?.length ? [...all, current] : all;
  }
}

function tokenOf(groups: Record<string, string | undefined>): Pick<Token, 'type' | 'text'> {
  const { hereQuote, here = '', verbatim, expandable, redirect, bare = '' } = groups;
  if (hereQuote) return { type: hereQuote === '"' ? 'expandable' : 'verbatim', text: here };
  if (verbatim !== undefined) return { type: 'verbatim', text: verbatim.replaceAll("''", "'") };
  if (expandable !== undefined) return { type: 'expandable', text: expandable.replaceAll('""', '"') };
  return redirect ? { type: 'redirect', text: redirect } : { type: 'bare', text: bare };
}

export const parsePowerShell = (line: string): Statement[] => new Parser(line).statements(0);
