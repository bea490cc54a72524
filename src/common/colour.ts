// A terminal's colour codes, which are all that settled text keeps of its controls.

export interface Run {
  /** CSS classes; empty for plain text. */
  style: string;
  text: string;
}

const COLOUR = /\x1b\[([\d;]{0,64})m/g;
const COLOURS = ['grey', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan'];
const FLAGS: Record<number, string> = { 1: 'bold', 2: 'dim', 3: 'italic', 4: 'underline', 7: 'inverse', 9: 'struck' };
const FLAG_ENDS: Record<number, number[]> = { 22: [1, 2], 23: [3], 24: [4], 27: [7], 29: [9] };
const DEFAULT = 9;

/** Every colour becomes one of the few whose contrast the page can promise. */
function nearestColour(red: number, green: number, blue: number): number {
  const [low, high] = [Math.min(red, green, blue), Math.max(red, green, blue)];
  if (high - low < 40) return high > 180 ? 7 : 0;
  const middle = (low + high) / 2;
  return Number(red > middle) + 2 * Number(green > middle) + 4 * Number(blue > middle);
}

function extendedColour(codes: number[]): number {
  if (codes.shift() === 2) return nearestColour(codes.shift() ?? 0, codes.shift() ?? 0, codes.shift() ?? 0);
  const index = codes.shift() ?? 0;
  if (index < 16) return index % 8;
  if (index > 231) return index > 249 ? 7 : 0;
  const level = (place: number): number => (Math.floor((index - 16) / place) % 6) * 51;
  return nearestColour(level(36), level(6), level(1));
}

export class Pen {
  private colour = DEFAULT;
  private background = DEFAULT;
  private readonly flags = new Set<number>();

  /** As CSS classes. */
  get style(): string {
    const background = COLOURS[this.background];
    let style = background ? `${background} inverse` : (COLOURS[this.colour] ?? '');
    for (const flag of this.flags) style += ` ${FLAGS[flag]}`;
    return style.trimStart();
  }

  /** As the parameters of a colour code. */
  get codes(): string {
    const colours = [COLOURS[this.colour] && 30 + this.colour, COLOURS[this.background] && 40 + this.background];
    return [...colours, ...this.flags].filter(Boolean).join(';');
  }

  apply(parameters: string): void {
    const codes = parameters.replace('::', ':').split(/[;:]/).map(Number);
    for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
      const [tens, unit] = [Math.floor(code / 10), code % 10];
      if (code === 0) {
        this.colour = this.background = DEFAULT;
        if (this.flags.size) this.flags.clear();
      } else if (FLAGS[code]) this.flags.add(code);
      else if (tens === 3 || tens === 9) this.colour = unit === 8 ? extendedColour(codes) : unit;
      else if (tens === 4 || tens === 10) this.background = unit === 8 ? extendedColour(codes) : unit;
      else for (const flag of FLAG_ENDS[code] ?? []) this.flags.delete(flag);
    }
  }
}

export function colouredRuns(text: string): Run[] {
  const pen = new Pen();
  return text.split(COLOUR).flatMap((piece, index) => {
    if (index % 2) pen.apply(piece);
    return index % 2 || piece === '' ? [] : { style: pen.style, text: piece };
  });
}

export const uncoloured = (text: string): string => (text.includes('\x1b') ? text.replace(COLOUR, '') : text);
