// Credentials in URLs, connection strings and cookies.

import { words } from '../../common/lists.js';
import type { Detector } from '../detector.js';
import { re } from '../pattern.js';
import { after } from '../text/lines.js';
import { strengthOf } from './names.js';
import { isPlaceholder } from './stand-ins.js';
import { isOpaque, looksLikePassword } from './values.js';

const isGiven = (value: string): boolean =>
  value.length > 3 &&
  !isPlaceholder(value) &&
  !/^[$%{<[]/.test(value.replace(/^\$(?=.*[\W\d].)(?![{(])/, '')) &&
  !/^\d{1,5}\//.test(value);

/** These count visitors or tell them from bots, and sign nobody in. */
const VISITOR_COOKIE = /^(?:__cf_bm|_cfuvid|_ga(?:_\w+)?|_gid|_fbp|AWSALB(?:CORS)?)$/;

const PAIR = /(?<![\w.-])([\w.-]{1,80})=([^\s;"']+)/g;
const ENTRY = /["']([\w.-]{1,80})["']: ?["']([^\s"']+)/g;

const COOKIES: Detector = {
  name: 'cookie-header',
  triggers: ['cookie', ' -b '],
  at({ text, add, exempt }, index) {
    const line = after(text, index, 8000);
    const opening = /^(?:cookies?["']?(?:: ?| = |[ =])| -b )["']?/i.exec(line)?.[0];
    if (!opening) return undefined;
    const isDictionary = line[opening.length] === '{';
    // In JSON, other headers follow on the same line.
    const [cookies = ''] = line.split(isDictionary ? '}' : /", ?"[\w-]{1,60}":/, 1);
    for (const { 1: name = '', 2: value = '', index: at, 0: whole } of cookies.matchAll(isDictionary ? ENTRY : PAIR)) {
      const isSecret = isOpaque(value, 16) || (strengthOf(name) !== undefined && looksLikePassword(value));
      const end = index + at + whole.length;
      if (VISITOR_COOKIE.test(name)) exempt(end - value.length, end);
      else if (isSecret && !isPlaceholder(value)) add(end - value.length, end, 'cookie', 'cookie');
    }
    return index + cookies.length;
  },
  example: 'Cookie: theme=dark; visit=«{hex:32}»',
  counterExample: 'Cookie: theme=dark; language=en',
};

const IN_URL = { kind: 'password', rule: 'url-credentials', accept: isGiven };
const isLongAndOpaque = (value: string): boolean => isOpaque(value, 16);
/** The last `@`, since a password may hold one. */
const BEFORE_HOST = re`@(?=[\w[.-]{1,200}(?![^\s/"'?,]{0,100}@))`;
/** Whoever has such a link can act for the person that it was mailed to. */
const GRANTING_PATHS = words('reset password-reset verify confirm activate invit magic unsubscribe');
const MEDIA_TYPE = re`(?:image|audio|video|font|application)/[\w.+-]{1,60}(?:;[\w=-]{1,40}){0,3}`;

export const WEB: Detector[] = [
  {
    name: 'url-password',
    triggers: ['://'],
    pattern: re`://[^\s:/"'<>]{0,100}:([^\s"'<>\x60]{1,200}?)${BEFORE_HOST}`,
    ...IN_URL,
    example: 'postgres://shop:«{password}»@localhost/shop',
    counterExample: 'postgres://shop:$DB_PASSWORD@localhost/shop',
  },
  {
    name: 'url-token',
    triggers: ['://'],
    pattern: re`://([\w.~+-]{16,300}):?@`,
    kind: 'token',
    rule: 'url-credentials',
    accept: isLongAndOpaque,
    example: 'https://«{hex:32}»@example.com/1',
    counterExample: 'ssh://nightly-export-account@example.com',
  },
  {
    name: 'go-dsn',
    triggers: ['@tcp(', '@unix('],
    pattern: re`(?<=\w:([^\s"'\x60:]{1,100}))@(?:tcp|unix)\(`,
    ...IN_URL,
    example: 'shop:«{password}»@tcp(localhost)/shop',
    counterExample: '%s:%s@tcp(localhost)/shop',
  },
  {
    name: 'oracle-dsn',
    triggers: ['jdbc:oracle'],
    pattern: re`jdbc:oracle:\w{1,8}:\w{1,40}/([^\s@]{1,80})@`,
    ...IN_URL,
    example: 'jdbc:oracle:thin:shop/«{password}»@localhost',
    counterExample: 'jdbc:oracle:thin:@localhost',
  },
  {
    name: 'grant-in-query',
    triggers: ['?code=', '&code=', '?appid=', '&appid=', '&ticket=', '?ticket='],
    pattern: re`[?&]\w{1,8}=([^\s&"'<>#]{16,2000})`,
    kind: 'token',
    rule: 'url-query',
    accept: isLongAndOpaque,
    example: '/callback?code=«{hex:20}»&next=home',
    counterExample: '/errors?code=resource_not_found',
  },
  {
    name: 'grant-in-path',
    triggers: GRANTING_PATHS.map((path) => `/${path}`),
    pattern: re`/[\w-]{5,30}/(?:[\w-]{1,12}/)?([\w-]{24,400})(?![\w/-]|\.\w)`,
    kind: 'token',
    rule: 'url-path',
    accept: isLongAndOpaque,
    example: '/reset-password/«{hex:48}»',
    counterExample: '/reset-password/choose-a-new-password-form',
  },
  {
    name: 'node-provider-path',
    triggers: ['/v2/', '/v3/'],
    pattern: re`(?<=(?:infura|alchemy|alchemyapi)\.\w{2,3})/v[23]/([\w-]{20,80})`,
    kind: 'key',
    rule: 'url-path',
    example: 'mainnet.infura.io/v3/«{hex:32}»',
    counterExample: 'example.com/v3/{hex:32}',
  },
  {
    name: 'stream-key',
    triggers: ['rtmp'],
    pattern: re`rtmps?://[\w.:-]{1,100}/\w{1,20}/([\w?=-]{16,200})`,
    kind: 'key',
    rule: 'url-path',
    accept: isLongAndOpaque,
    example: 'rtmp://example.com/live/«{hex:24}»',
    counterExample: 'rtmp://example.com/live/front-door-camera',
  },
  {
    name: 'pgpass',
    triggers: [':5432:', ':5433:', ':6432:', ':5439:', ':*:'],
    pattern: re`(?<=(?:^|[\s"'+])[\w.*-]{1,100}):(?:\d{4}|\*):[\w*-]{1,60}:[\w*.@-]{1,60}:([^\s"']{3,200})`,
    kind: 'password',
    rule: 'credential-file',
    accept: isGiven,
    example: 'localhost:5432:shop:ci:«{password}»',
    counterExample: 'localhost:5432:database:username:password',
  },
  {
    name: 'cookie-jar',
    triggers: ['\ttrue\t', '\tfalse\t'],
    pattern: re`\t(?:TRUE|FALSE)\t\d{1,12}\t\S{1,80}\t(\S{12,4000})`,
    kind: 'cookie',
    rule: 'cookie',
    accept: (value) => isOpaque(value, 12),
    example: '/\tTRUE\t0\tvisit\t«{hex:32}»',
    counterExample: '/\tTRUE\t0\ttheme\thigh-contrast',
  },
  COOKIES,
  {
    name: 'data-url',
    triggers: ['data:'],
    pattern: `(data:${MEDIA_TYPE};base64,[A-Za-z0-9+/=]{32}[A-Za-z0-9+/=]*)`,
    kind: 'embedded-file',
    rule: 'data-url',
    example: 'src="«data:image/png;base64,{mixed:64}»"',
    counterExample: 'src="data:image/png;base64,..."',
  },
];
