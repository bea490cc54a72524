// What names one device, one network or one company's accounts.

import type { Detector } from '../detector.js';
import { re } from '../pattern.js';

const AS_DEVICE = { kind: 'device-id', rule: 'device' };
const isMadeUp = (value: string): boolean =>
  /123456|(.)\1{5}|your|^my|ssid|test|example|wifi$|network|^[<$%{]/i.test(value);
const accept = (value: string): boolean => !isMadeUp(value);

export const DEVICES: Detector[] = [
  {
    name: 'windows-sid',
    triggers: ['s-1-5-21-'],
    pattern: re`S-1-5-21-(\d{6,10}-\d{6,10}-\d{6,10})`,
    ...AS_DEVICE,
    accept,
    example: 'S-1-5-21-«{digits:10}-{digits:10}-{digits:9}»-1001',
    counterExample: 'S-1-5-21-0-0-0-496',
  },
  {
    name: 'device-number',
    triggers: [
      'imei',
      'udid',
      'serial',
      'hardware uuid',
      'machine id',
      'machineguid',
      'platformuuid',
      'android_id',
      'equipmentidentity',
    ],
    pattern:
      re`(?:imei\d?|udid|serial(?:.?n(?:o|umber))?(?: \(system\))?|hardware uuid|` +
      re`machine.?(?:gu)?id|platformuuid|android_id|equipmentidentity)` +
      re`["']? {0,30}[:=] {0,30}["']?([\da-z-]{10,40})\b`,
    flags: 'i',
    ...AS_DEVICE,
    accept: (value) => accept(value) && /\d/.test(value) && /^(?:[\dA-Z-]+|[\da-f-]+)$/.test(value),
    example: 'IMEI: «35{digits:13}»',
    counterExample: 'serialNumber = device2Serial',
  },
  {
    name: 'attached-device',
    triggers: ['\tdevice', '  device ', '\tunauthorized', '\toffline', '\tfastboot', 'adb -s '],
    pattern:
      re`(?<=(?:^|\n)([\w-]{8,40}) {0,24})\s{1,2}(?:device|unauthorized|offline|fastboot)\b|` +
      re`adb -s ([\w-]{8,40})`,
    ...AS_DEVICE,
    accept: (serial) => accept(serial) && /\d/.test(serial) && !serial.startsWith('emulator'),
    example: 'List of devices attached\n«R5{upper:9}»\tdevice',
    counterExample: 'List of devices attached\nemulator-5554\tdevice',
  },
  {
    name: 'apple-device',
    triggers: ['s iphone', 's ipad', 's macbook', 's airpods', '00008'],
    pattern:
      re`(?<=\b(?!Apple|User|The)([A-Z][a-z\xe0-\xff]{2,20})[’'])s [iMA]|(?<![\w-])` +
      re`(00008[\dA-F]{3}-[\dA-F]{16})\b`,
    ...AS_DEVICE,
    example: 'the phone («00008120-001A4C5E3E92201E»)',
    counterExample: 'the simulator (D10C94A2-001A)',
  },
  {
    name: 'wifi-name',
    triggers: ['ssid'],
    pattern: re`(?<![a-z])ssid(?:\[\])?["']? {0,8}[:= ] {0,8}["']([^"'\n]{3,32})["']`,
    flags: 'i',
    ...AS_DEVICE,
    accept,
    example: '#define WIFI_SSID "«{Word}_5G»"',
    counterExample: 'ssid = "YourNetwork"',
  },
  {
    name: 'onedrive-company',
    triggers: ['onedrive - '],
    pattern: re`(?<=[\\/])OneDrive - (?!Personal)([^\\/\r\n"'\x60|]{1,60}[^\s\\/"'\x60|])(?=[\\/\r\n"'\x60]|$)`,
    kind: 'name',
    rule: 'credit',
    example: 'D:\\OneDrive - «{Word} Holdings»\\plans',
    counterExample: 'D:\\OneDrive - Personal\\plans',
  },
  {
    name: 'wechat-id',
    triggers: ['wxid_'],
    pattern: re`(wxid_[a-z\d]{10,20})`,
    kind: 'account-id',
    rule: 'account',
    accept,
    example: 'add «wxid_{lower:14}»',
    counterExample: 'add wxid_xxxxxxxxxxxxxx',
  },
];
