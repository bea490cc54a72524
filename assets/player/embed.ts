// A replay inside another page's frame.

import { byId, root } from './dom.js';

/** The frame does not scroll until the reader asks or clicks in it, so that a swipe or the wheel moves the post. */
function setUpScrollSwitch(): void {
  const button = document.getElementById('scroll-inside');
  function setScrolling(isOn: boolean): void {
    root.classList.toggle('scrolls', isOn);
    if (button) button.ariaPressed = String(isOn);
  }
  button?.addEventListener('click', () => setScrolling(!root.classList.contains('scrolls')));
  const isOnSwitch = ({ target }: Event): boolean => target === button;
  addEventListener('pointerdown', (event) => event.pointerType === 'mouse' && !isOnSwitch(event) && setScrolling(true));
  addEventListener('keydown', (event) => isOnSwitch(event) || setScrolling(true));
  root.addEventListener('pointerleave', ({ pointerType }) => pointerType === 'mouse' && setScrolling(false));
}

/** A site that refuses frames would turn the replay into an error box. */
function openLinksOutside({ target }: Event): void {
  const link = (target as Element).closest<HTMLAnchorElement>('a[href]:not([href^="#"])');
  if (link) link.target = '_blank';
}

export function setUpEmbed(): void {
  const reportHeight = (): void => {
    if (!root.classList.contains('staged'))
      parent.postMessage({ type: 'threadreel:height', height: document.body.offsetHeight }, '*');
  };
  new ResizeObserver(reportHeight).observe(document.body);
  setUpScrollSwitch();
  addEventListener('click', openLinksOutside, true);
  document.querySelector('.skip.past')?.addEventListener('click', (event) => {
    event.preventDefault();
    event.stopPropagation();
    byId('end').focus({ preventScroll: true });
  });
}
