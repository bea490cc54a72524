// IP and MAC addresses. Loopback, documentation ranges and version numbers stay.

import { isIPv6 } from 'node:net';
import type { Detector, Scan } from '../detector.js';
import { anyOf, anyWord, lazy, re } from '../pattern.js';
import { after, before } from '../text/lines.js';

/** Begins at punctuation, which is far rarer than a digit. */
const ADDRESS_MIDDLE =
  /\.\d{1,3}\.\d{1,3}\.\d|:(?:[0-9a-fA-F]{1,4}:[0-9a-fA-F]{0,4}:|:)|-[0-9A-F]{2}-[0-9A-F]{2}-[0-9A-F]{2}-/g;
const IPV4 = /(?<![\w.-]|[=~^<>]=)(?:\d{1,3}\.){3}\d{1,3}(?![\w]|\.\d|-[a-z])/y;
const MAC = /(?<![\w]|\w\w[:-](?<=\b\w\w.))[0-9a-f]{2}([:-])(?:[0-9a-f]{2}\1){4}[0-9a-f]{2}(?![\w:-])/iy;
const IPV6 = /(?<![\w:])[23f][0-9a-f]{3}:[0-9a-f:]{3,34}(?![\w:])/iy;
const VERSION_LEAD =
  /(?:version|\bv|\bver|release|build|section|chapter|oid|assembly|firmware|sdk|§|[A-Za-z]\/)\W{0,4}$/i;

const RESERVED = anyWord(re`0 127 169\.254 192\.0\.2 198\.51\.100 203\.0\.113 22[4-9] 2[3-5]\d`);
const RESOLVER_OR_SAMPLE = anyWord(re`
  8\.8\.[48]\.[48] 9\.9\.9\.9 1\.[01]\.[01]\.1 1\.2\.3\.4
  223\.[56]\.[56]\.[56] 119\.29\.29\.29 114\.114\.11[45]\.11[45] 208\.67\.22[02]\.22[02]`);
/** Cloudflare, Fastly and GitHub answer at these for countless sites. */
const SHARED_FRONT = anyWord(re`
  104\.(?:1[6-9]|2[0-7]) 172\.(?:6[4-9]|7[01]) 151\.101 140\.82\.1(?:1[2-9]|2[0-7]) 185\.199\.1(?:0[89]|1[01])
  20\.205\.243`);
const NOBODYS = lazy(
  re`^(?:${anyOf(RESERVED, SHARED_FRONT)}\.|${RESOLVER_OR_SAMPLE}$|2001:0?db8:|ff|(?:00[:-]){5})`,
  'i',
);
const PRIVATE = /^(?:10|192\.168|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.|^f[cde]/i;

function matchAt(pattern: RegExp, text: string, start: number): string | undefined {
  pattern.lastIndex = start;
  return pattern.exec(text)?.[0];
}

const NETWORK_LEAD = /\bip|ip\b|addr|host|serv|client|peer|inet|dns|ssh|ping|from|\bto\b|\bat\b|via|allow|deny|@|\/\//i;

/** Small numbers and zeros are common in versions and rare in public addresses. */
const couldBeVersion = ([first = 0, second = 0, third = 0]: number[]): boolean =>
  second === 0 || third === 0 || Math.max(first, second, third) < 30;

function isIPv4(address: string, lead: string, following: string): boolean {
  const parts = address.split('.');
  const isVersion =
    (VERSION_LEAD.test(lead) && !lead.endsWith('//')) ||
    (couldBeVersion(parts.map(Number)) &&
      !PRIVATE.test(address) &&
      !NETWORK_LEAD.test(lead) &&
      !/^:\d|^ - /.test(following)) ||
    // A folder, unlike a share, follows a name.
    /\w\\$/.test(lead) ||
    parts.every((part) => Number(part) < 10) ||
    (Number(parts[0]) < 20 && /\.0\.0$/.test(address));
  return !isVersion && parts.every((part) => Number(part) < 256 && !/^0\d/.test(part));
}

function maskAddresses({ text, add }: Scan, privateOnes: boolean): undefined {
  ADDRESS_MIDDLE.lastIndex = 0;
  for (let middle = ADDRESS_MIDDLE.exec(text); middle; middle = ADDRESS_MIDDLE.exec(text)) {
    let start = middle.index;
    while (start > middle.index - 4 && /[0-9a-f]/i.test(text.charAt(start - 1))) start--;
    const dotted = text[middle.index] === '.';
    const mac = dotted ? undefined : matchAt(MAC, text, start);
    const address = mac ?? matchAt(dotted ? IPV4 : IPV6, text, start);
    if (!address) continue;
    const following = after(text, start + address.length, 3);
    const isAddress =
      mac !== undefined || (dotted ? isIPv4(address, before(text, start, 24), following) : isIPv6(address));
    const isPrivate = !mac && PRIVATE.test(address);
    if (isAddress && !NOBODYS().test(address) && isPrivate === privateOnes)
      add(start, start + address.length, mac ? 'mac' : 'ip', 'address');
    ADDRESS_MIDDLE.lastIndex = Math.max(ADDRESS_MIDDLE.lastIndex, start + address.length);
  }
}

export const ADDRESSES: Detector[] = [
  {
    name: 'public-address',
    triggers: [],
    at: (scan) => maskAddresses(scan, false),
    example: 'from «93.184.216.34», ether «3c:22:fb:10:aa:07»',
    counterExample: 'from 192.168.1.20, version 12.2.14.3',
  },
  {
    name: 'private-address',
    traces: true,
    triggers: [],
    at: (scan) => maskAddresses(scan, true),
    example: 'from «192.168.1.20»',
    counterExample: 'from 127.0.0.1',
  },
];
