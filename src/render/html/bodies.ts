// The large parts of steps. Each has a slot in the page, which the size budget fills: plain, packed or cut.

import { gzipSync } from 'node:zlib';
import { type Budget, bytesOf, Cutter, type Draft, sum } from '../budget.js';
import { escapeHtml } from '../escape.js';
import { joinBodies, type PackedBody } from '../packing.js';
import { plainOutput } from '../terminal.js';

export interface Body {
  /** The text that it shows, after any cut. */
  text(cutter: Cutter): string;
  html(text: string): string;
  /** Set for an output. It is packed as it was printed, and the page's script draws it. */
  outputKind?: string;
}

/** Escaped text never holds it. */
const SLOT = '\0';
const CHUNK_LENGTH = 256 * 1024;
/** A shorter body saves less by packing than its slot costs. */
const SHORTEST_PACKED = 500;
const PREVIEW_LENGTH = 120;
const SLOT_BYTES = 45 + PREVIEW_LENGTH;
const SAMPLED_BODIES = 64;
const SAMPLED_LENGTH = 8192;
/** Level 1 is twice as fast as level 6, for a quarter more bytes. It serves until something has to be cut. */
const [FAST, SMALL] = [1, 6];

function previewOf(text: string, fromEnd: boolean | undefined): string {
  const part = plainOutput(fromEnd ? text.slice(-PREVIEW_LENGTH) : text.slice(0, PREVIEW_LENGTH));
  // Whole words only: the start of one word can be another.
  return escapeHtml((fromEnd ? part.replace(/^\S*/, '') : part.replace(/(?<=^|\s)\S*$/, '')).trim());
}

class Chunks {
  readonly scripts: string[] = [];
  readonly bodies: PackedBody[] = [];
  private waiting: PackedBody[] = [];
  private length = 0;

  constructor(private readonly level: number) {}

  /** Returns the body's address: its chunk, and its place in that. */
  add(body: PackedBody): string {
    const address = `${this.scripts.length}.${this.waiting.push(body) - 1}`;
    this.bodies.push(body);
    this.length += body.text.length;
    if (this.length >= CHUNK_LENGTH) this.flush();
    return address;
  }

  flush(): void {
    if (this.waiting.length === 0) return;
    const gzip = gzipSync(joinBodies(this.waiting), { level: this.level, chunkSize: CHUNK_LENGTH });
    // The header names the operating system, and the same input must give the same bytes.
    gzip[9] = 0xff;
    this.scripts.push(
      `<script type="application/gzip" id="chunk-${this.scripts.length}">${gzip.toString('base64')}</script>\n`,
    );
    this.waiting = [];
    this.length = 0;
  }
}

export class Bodies {
  private readonly all: Body[] = [];
  /** Markup that cost more than escaping is kept, also so that each draft gets the same colours. */
  private readonly drawn = new Map<Body, { length: number; html: string }>();

  slot(body: Body): string {
    return `${SLOT}${this.all.push(body) - 1}${SLOT}`;
  }

  /** `parts` hold the slots, and `room` is what the rest of the page leaves for them. */
  fill(parts: string[], room: number, budget: Budget): Draft {
    const fixed = bytesOf(parts);
    const whole = this.all.map((body) => body.text(new Cutter()));
    const total = sum(whole.map(({ length }) => length));
    if (fixed + total <= room) {
      const plain = this.draw(parts, new Cutter(), Number.POSITIVE_INFINITY, FAST);
      if (plain.bytes <= room) return plain;
    }
    const packedShare = this.packedShare(whole, FAST);
    const slots = SLOT_BYTES * whole.length;
    if (fixed + slots + total * packedShare <= room) {
      const packed = this.draw(parts, new Cutter(), thresholdFor(whole, room - fixed - slots, packedShare), FAST);
      if (packed.bytes <= room) return packed;
    }
    const allowance = (room - fixed - slots) / this.packedShare(whole, SMALL);
    return budget.fit(room, fixed, Math.max(allowance, (room - fixed) / 2), (cutter) =>
      this.draw(parts, cutter, SHORTEST_PACKED, SMALL),
    );
  }

  /** Bytes of the page for each character packed, from a sample. */
  private packedShare(texts: string[], level: number): number {
    const long = texts.filter(({ length }) => length >= SHORTEST_PACKED);
    const stride = Math.ceil(long.length / SAMPLED_BODIES);
    const sample = long
      .filter((_, index) => index % stride === 0)
      .map((text) => text.slice(0, SAMPLED_LENGTH))
      .join('');
    return sample ? ((gzipSync(sample, { level }).length * 4) / 3 / sample.length) * 1.05 : 1;
  }

  private htmlOf(body: Body, text: string): string {
    const known = this.drawn.get(body);
    if (known?.length === text.length) return known.html;
    const html = body.html(text);
    if (text.length < SAMPLED_LENGTH * 4 && html.includes('</span>'))
      this.drawn.set(body, { length: text.length, html });
    return html;
  }

  private draw(parts: string[], cutter: Cutter, packFrom: number, level: number): Draft {
    const chunks = new Chunks(level);
    const filled = (body: Body): string => {
      const text = body.text(cutter);
      if (text.length < packFrom) return this.htmlOf(body, text);
      const address = chunks.add(body.outputKind ? { kind: body.outputKind, text } : { text: this.htmlOf(body, text) });
      return `<pre class="packed" data-packed="${address}">${previewOf(text, body.outputKind?.includes('tail'))}</pre>`;
    };
    const pieces = parts.map((part) =>
      part
        .split(SLOT)
        .map((each, index) => (index % 2 ? filled(this.all[Number(each)] as Body) : each))
        .join(''),
    );
    chunks.flush();
    pieces.push(...chunks.scripts);
    return { pieces, bytes: bytesOf(pieces), cut: cutter.total, packed: chunks.bodies };
  }
}

/** Markup makes a plain body about this much larger than its text. */
const PLAIN_GROWTH = 1.5;

/** The length from which bodies must be packed, largest first, for all of them to fit. */
function thresholdFor(texts: string[], room: number, packedShare: number): number {
  const lengths = texts.map(({ length }) => length).sort((a, b) => b - a);
  let size = sum(lengths) * PLAIN_GROWTH;
  for (const length of lengths) {
    size -= length * (PLAIN_GROWTH - packedShare);
    if (size <= room * 0.85) return Math.max(length, SHORTEST_PACKED);
  }
  return SHORTEST_PACKED;
}
