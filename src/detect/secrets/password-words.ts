// "Password" and "token" in the languages that people type. Endings vary, so most are stems.

import { anyOf, anyWord, lazy, re } from '../pattern.js';

/** Each begins with enough ASCII to be a trigger. `_` stands for a space. */
export const PASSWORD_IN_ASCII = `
  passwort kennwort mot_de_passe mdp contrase[nñ]a contrasenya clave senha palavra-passe parola wachtwoord losenord
  passord adgangskode kodeord salasana haslo heslo jelsz[oó] lozinka geslo sifre kata_sandi kata_laluan mat_khau
  passwordnya sandinya`;

export const PASSWORD_IN_OTHER_LETTERS = re`
  密[码碼] 口令 提取码 授权码 パスワード パスフレーズ 暗証番号 비밀\s?번호 비번 암호(?!화) 패스워드 парол[ьяеюи] κωδικ[όο]ς? hasł[oae]
  şifre mật\skhẩu lösenord(?:et)? slaptažod كلمة\s(?:المرور|السر) رمز\sعبور گذرواژه סיסמ[הא]
  पासवर्ड পাসওয়ার্ড รหัสผ่าน`;

export const TOKEN_IN_OTHER_LETTERS =
  '[密秘私][钥鑰] 金鑰 令牌 トークン シークレット APIキー 秘密鍵 토큰 시크릿 токен ключ секрет';

const PASSWORD_WORD = lazy(
  anyOf(anyWord(PASSWORD_IN_ASCII).replaceAll('_', ' '), anyWord(PASSWORD_IN_OTHER_LETTERS)),
  'i',
);

export const saysPassword = (text: string): boolean => PASSWORD_WORD().test(text);
