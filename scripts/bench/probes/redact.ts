// Times the redaction pass alone on one rollout, and prints the figures as JSON.
// It is a process of its own, so that a runaway pattern can be stopped.

import { Library } from '../../../src/library/library.js';
import type { Material } from '../../../src/model/material.js';
import type { Thread } from '../../../src/model/thread.js';
import { looking } from '../../../src/model/walk.js';
import { loadPolicy } from '../../../src/policy/rules/load.js';
import { Labels } from '../../../src/redact/labels.js';
import { mask, type Observer } from '../../../src/redact/mask.js';
import { Scan } from '../../../src/redact/scan.js';
import { Scanner } from '../../../src/redact/scanner.js';
import { select } from '../../../src/redact/select.js';
import { median } from '../measure.js';

export interface Pass {
  /** Of the merged thread's text, which is less than the rollout. */
  bytes: number;
  seconds: number;
  linesWithSecrets: number;
}

const ROUNDS = 3;
const policy = await loadPolicy({});

function textBytes(thread: Thread<string>): number {
  let bytes = 0;
  looking<string>((text) => {
    bytes += Buffer.byteLength(text);
  }).thread(thread);
  return bytes;
}

/** A label can stand for many lines, as with a key block. */
function changedLines(...[{ text, replaced }]: Parameters<Observer>): number {
  let [lines, lineEnd] = [0, -1];
  for (const { span, at } of replaced) {
    if (span.group !== 'secret') continue;
    lines += span.value.split('\n').length - 1;
    if (at <= lineEnd) continue;
    lines++;
    const next = text.indexOf('\n', at);
    lineEnd = next === -1 ? text.length : next;
  }
  return lines;
}

function redact(material: Material, observer?: Observer): void {
  const { threads, login, scanner } = new Scan([material], policy, new Scanner(policy));
  const { used } = scanner;
  for (const thread of threads)
    mask(select(thread, policy, used), { policy, masks: [], labels: new Labels(login), used, observer });
}

async function passOver(rollout: string): Promise<Pass> {
  const merged = await (await new Library({}).find(rollout)).read({});
  let linesWithSecrets = 0;
  // This pass also warms the code up for the timed ones.
  redact(merged, (...observed) => {
    linesWithSecrets += changedLines(...observed);
  });
  const times = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    redact(merged);
    return (performance.now() - start) / 1000;
  });
  return { bytes: textBytes(merged.thread), seconds: median(times), linesWithSecrets };
}

console.log(JSON.stringify(await passOver(process.argv[2] ?? '')));
