// Exporting one thread, from a usual size to gigabytes.

import { statSync } from 'node:fs';
import { writeImageThread } from '../generate/image-thread.js';
import { MODES } from '../generate/rollout.js';
import { compare } from '../measure.js';
import { CLAUDE_REPLAY_VERSION, claudeReplay, exportPage, floor } from '../programs.js';
import { atMost, duration, floorRow, growthRow, memoryRow, type Rows, size, times, under } from '../table.js';
import { GB, KB, MB, type Workspace } from '../workspace.js';

const MOST_FLOORS = 6;

export async function* smallThread(workspace: Workspace): Rows {
  const bytes = 300 * KB;
  for (const mode of MODES) {
    const { own, bare } = await compare(workspace, 5, {
      own: exportPage(workspace, workspace.thread(mode, bytes)),
      bare: ['-e', '0'],
    });
    const ratio = own.wall / bare.wall;
    yield {
      work: `${size(bytes)} thread, ${mode}: whole process`,
      measured: `${duration(own.wall)}; \`node -e 0\` ${duration(bare.wall)}`,
      ratio: `${times(ratio)} \`node -e 0\``,
      target: atMost(ratio, 7, times),
    };
  }
}

export async function* largeThread(workspace: Workspace): Rows {
  const bytes = workspace.scaled(100 * MB);
  const [paginated, legacy] = [workspace.thread('paginated', bytes), workspace.thread('legacy', bytes)];
  const runs = await compare(workspace, 3, {
    paginated: exportPage(workspace, paginated),
    paginatedFloor: floor(paginated),
    legacy: exportPage(workspace, legacy),
    legacyFloor: floor(legacy),
    // It reads legacy mode best.
    rival: claudeReplay(workspace, legacy),
  });
  const rivalRow = floorRow(
    `claude-replay ${CLAUDE_REPLAY_VERSION}, ${size(bytes)} thread, legacy`,
    runs.rival,
    runs.legacyFloor,
  );
  yield { ...rivalRow, measured: `${rivalRow.measured}; peak RSS ${size(runs.rival.rss)}` };
  for (const mode of MODES) {
    const [work, own] = [`${size(bytes)} thread, ${mode}`, runs[mode]];
    const ratio = own.cpu / runs.rival.cpu;
    yield floorRow(work, own, runs[`${mode}Floor`], MOST_FLOORS);
    yield {
      work: `${work}: CPU beside claude-replay`,
      measured: `${duration(own.cpu)}; claude-replay ${duration(runs.rival.cpu)}`,
      ratio: `${times(ratio)} claude-replay`,
      target: under(ratio, 1, times),
    };
    yield memoryRow(work, own, 400 * MB);
  }
}

export async function* hugeThread(workspace: Workspace): Rows {
  const [small, large, huge] = [workspace.scaled(10 * MB), workspace.scaled(100 * MB), workspace.scaled(GB)];
  for (const mode of MODES) {
    // The same flag at every size, so that only the input differs.
    const exporting = (bytes: number): string[] =>
      exportPage(workspace, workspace.thread(mode, bytes), '--max-size', '100MB');
    const lesser = await compare(workspace, 3, { small: exporting(small), large: exporting(large) });
    const runs = await compare(workspace, 1, { own: exporting(huge), floor: floor(workspace.thread(mode, huge)) });
    const settings = `${mode}, \`--max-size 100MB\``;
    yield floorRow(`${size(huge)} thread, ${settings}`, runs.own, runs.floor, MOST_FLOORS);
    yield memoryRow(`${size(huge)} thread, ${settings}`, runs.own, GB);
    yield growthRow(`${size(small)} → ${size(large)}, ${settings}: CPU`, lesser.small.cpu, lesser.large.cpu);
    yield growthRow(`${size(large)} → ${size(huge)}, ${settings}: CPU`, lesser.large.cpu, runs.own.cpu);
  }
}

export async function* imageThread(workspace: Workspace): Rows {
  const [bytes, lineBytes] = [workspace.scaled(2 * GB), workspace.scaled(60 * MB)];
  for (const mode of MODES) {
    const rollout = workspace.rollout(`images-${mode}-${bytes}`, (home) =>
      writeImageThread(home, mode, bytes, lineBytes),
    );
    const runs = await compare(workspace, 1, { own: exportPage(workspace, rollout), floor: floor(rollout) });
    const work = `${size(statSync(rollout).size)} of repeated images in lines of ${size(lineBytes)}, ${mode}`;
    yield floorRow(work, runs.own, runs.floor);
    yield memoryRow(work, runs.own, 600 * MB);
  }
}
