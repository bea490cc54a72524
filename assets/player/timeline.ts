// The slider, drawn over turns, failures, compactions and context use.

import { all, byId } from './dom.js';
import type { Stage } from './stage.js';

const WIDTH = 1000;
const TRACK_Y = 29;
const CONTEXT_HEIGHT = 22;

export function setUpTimeline(stage: Stage): void {
  const { beats } = stage;
  const [slider, preview] = [byId<HTMLInputElement>('position'), byId('preview')];
  const last = beats.all.length - 1;
  const x = (index: number): number => Math.max(0, Math.min(WIDTH, (WIDTH * index) / (last || 1)));
  const draw = (id: string, parts: string[]): void => byId(id).setAttribute('d', parts.join(''));
  const marks = (selector: string): number[] => [
    ...new Set(all(selector, byId('thread')).map((element) => Math.round(x(beats.indexOf(element) ?? 0)))),
  ];
  const spans = beats.turns.map(({ first, last: end, element }) => ({
    from: x(first - 0.5),
    to: last ? x(end + 0.5) : WIDTH,
    context: Number(element.dataset.context ?? 0),
  }));
  // Scaled to the fullest turn, so that the shape shows. The preview gives the share of the window.
  const fullest = spans.reduce((most, { context }) => Math.max(most, context), 1);
  const gap = spans.length > 60 ? 0 : 4;
  const track = (until: number): string[] =>
    gap
      ? spans
          .filter(({ from }) => from < until)
          .map(({ from, to }) => `M${from} ${TRACK_Y}H${Math.min(until, to < WIDTH ? to - gap : to)}`)
      : [`M0 ${TRACK_Y}H${until}`];

  byId('timeline').classList.toggle('crowded', gap === 0);
  slider.max = String(last);
  draw('track-turns', track(WIDTH));
  draw(
    'track-context',
    spans.map(({ from, to, context }) =>
      context ? `M${from} 25v${-Math.max(1, (CONTEXT_HEIGHT * context) / fullest)}H${to}V25z` : '',
    ),
  );
  draw(
    'track-failures',
    marks('.failed').map((at) => `M${at} 24v10`),
  );
  draw(
    'track-compactions',
    marks('.compaction').map((at) => `M${at} 3v23`),
  );

  function update(): void {
    slider.value = String(stage.index);
    slider.ariaValueText = beats.describe(stage.index);
    draw('track-done', track(x(stage.index)));
    byId('place').textContent = `Turn ${beats.at(stage.index).turn.number} of ${byId('thread').dataset.turns}`;
  }
  stage.addEventListener('change', update);
  update();

  slider.addEventListener('input', () => stage.seek(slider.valueAsNumber));
  slider.addEventListener('pointermove', ({ offsetX }) => {
    const index = Math.round((last * offsetX) / slider.offsetWidth);
    const { context } = beats.at(index).turn.element.dataset;
    preview.textContent = beats.describe(index).replace(':', context ? `, context ${context}%:` : ':');
    preview.hidden = false;
    const centred = offsetX - preview.offsetWidth / 2;
    preview.style.left = `${Math.max(0, Math.min(slider.offsetWidth - preview.offsetWidth, centred))}px`;
  });
  slider.addEventListener('pointerleave', () => {
    preview.hidden = true;
  });
}
