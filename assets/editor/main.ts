import { byId } from '../player/dom.js';
import { applyTheme, setUpThemeSwitch } from '../player/theme.js';
import { setUpBar } from './bar.js';
import { setUpContents } from './contents.js';
import { element } from './element.js';
import { setUpFinder } from './finder.js';
import { setUpKeys } from './keys.js';
import { setUpMarks } from './marks.js';
import { setUpMasking } from './masking.js';
import { setUpBubble, toast } from './overlays.js';
import { setUpPanel } from './panel.js';
import { call, GONE, listen } from './server.js';
import { inTurn, refresh, showUnsaved } from './store.js';
import { setUpTurns } from './turns.js';

applyTheme(null);
for (const setUp of [
  setUpThemeSwitch,
  setUpBar,
  setUpPanel,
  setUpContents,
  setUpTurns,
  setUpFinder,
  setUpMarks,
  setUpMasking,
  setUpBubble,
  setUpKeys,
])
  setUp();

const events = listen(refresh, () => {
  showUnsaved('The editor has ended');
  toast(GONE, 'bad');
});

byId('done').addEventListener('click', () =>
  inTurn(async () => {
    events.close();
    const { status } = await call('done', {});
    document.body.replaceChildren(
      element(
        'main',
        { className: 'ended' },
        element('h1', {}, 'Done'),
        element('p', {}, status),
        element('p', {}, 'The editor has ended. Your edits are saved. Run "threadreel edit" to go on.'),
      ),
    );
  }),
);
