/** The vocabulary of forms, in English and the other languages most used on the web. */

/** @param {string[]} patterns */
const anyOf = (...patterns) => new RegExp(patterns.join("|"), "iu");

export const WORDS = {
  signUp: anyOf(
    "sign.?(me )?up|regist(?!ered|ry)|\\breg\\b|\\bjoin\\b|enrol|become an? (\\w+ )?member|membership (application|form)|new (account|customer|user|member|client)",
    "(create|open|set up|make).{0,25}(account|profile|\\bid\\b)|account create|get started|(start|begin|try).{0,20}(trial|free)",
    "(create|add) ?(an? )?(user|login|member|customer)|(user|customer|member)s? (create|new)|account (creation|set.?up|new)|(get|request|apply for|activate).{0,15}account|free (account|trial|membership)",
    "inscri|cadastr|iscriv|rejestr|konto (erstellen|anlegen)|cr[ée]+[ar]\\w* .{0,10}(compte|cuenta|conta|account)|załóż|opret|bli medlem|skapa konto",
    "rekister|regisztr|kayıt|üye ol|daftar|đăng ký|регистр|реєстр|создать|ثبت.?نام|注册|註冊|登録|가입",
  ),
  logIn: anyOf(
    "(log|sign).?(in|on)\\b|welcome back|anmeld|einloggen|connexion|connecter|identifi|iniciar sesi|entrar|acceder|accedi",
    "zaloguj|inloggen|log ind|logga in|kirjaudu|giriş|přihl|войти|вход|ورود|登录|登入|ログイン|로그인",
  ),
  account: anyOf("account|member|registration|profile|\\btrial\\b|konto|compte|cuenta|\\bconta\\b|аккаунт"),
  consent: anyOf(
    "\\b(agree|accept|consent|acknowledg|have read|subject to|bound by).{0,120}(terms|conditions|privacy|agreement|\\btos\\b|rules)",
    "(akzeptier|stimm|accept|acept|aceit|concord|accett|akceptuj|соглас|принима).{0,120}(agb|bedingungen|condi|términos|termos|termini|regulamin|услови|правил)",
    "(規約|协议|條款|条款|약관).{0,30}(同意|동의)|同意.{0,30}(协议|條款|条款)",
  ),
  bySigningUp: anyOf(
    "\\bby (signing up|registering|joining|creating|(clicking|selecting|tapping|pressing).{0,25}(sign.?up|regist|join|create))",
  ),
  opensAccount: anyOf(
    "(create|open|set up|register|sign.?up for).{0,25}account|(account|member|user) registration|become a member",
  ),
  captcha: anyOf("captcha|turnstile"),
  terms: anyOf("terms|\\btos\\b|agree|conditions|\\beula|\\bagb\\b|\\bcgu\\b"),
  passwordRules: anyOf(
    "(at least|minimum( of)?|min\\.?) \\d+ char|\\d+(\\+| or more| ?(-|to|and) ?\\d+) char|password (strength|must|requirements)|(upper|lower).?case letter",
  ),
  provider: anyOf("^(continue|sign.?(up|in)|log.?in|register|join) (with|using|via) \\w"),
  aside: anyOf("^(show|hide|toggle|clear|close|help|reveal|×|x$)|visibility|^$"),
  hasAccount: anyOf("already (have|got|a |an |registered|signed|on |using)|(?<!n.t |not )have an account\\?"),
  hasNoAccount: anyOf("(n.t|not) have an? .{0,20}account|not a member|\\bno account|need an account|new (to|here)"),
  either: anyOf(
    "(log|sign).?in (or|and|&|/) (sign|create|regist|join)|(sign.?up|regist\\w+|account|join) (or|and|&|/) (log|sign).?in",
  ),
  otherSecret: anyOf("\\b(cv[vc]|ssn|otp|card)\\b|security (code|number|answer)"),
  forgot: anyOf(
    "forgot|lost (your )?pass|vergessen|oubli|olvid|esquec|dimentic|забыли|忘|remember me|keep me (logged|signed)",
  ),
  recovery: anyOf(
    "reset|recover|forgot|lost pass|\\b(change|update|old|current|existing).{0,12}pass|pass\\w* (change|old|current)|zurücksetzen|ändern|восстанов",
  ),
  mailing: anyOf(
    "newsletter|subscri|mailing|inbox|updates|e-?mail (list|alerts|sign)|offers|deals|\\bnews\\b|digest|in the loop|first to (know|hear)|latest|weekly|notify|wait.?list|% off|mailchimp|list manage",
  ),
  contact: anyOf(
    "contact(?! (info|details))|message|comment|feedback|enquir|inquir|subject|\\bdemo\\b|quote|\\bsend\\b(?!.{0,20}(code|link))|webinar|\\bevent\\b",
  ),
  payment: anyOf(
    "card ?(number|num|no)|\\bcvv|\\bcvc|\\bcc\\b|expir|checkout|shipping|billing|payment|place.{0,6}order|donat",
  ),
  identity: anyOf("mail|phone|mobile|user|login|nick"),
  email: anyOf("mail"),
  username: anyOf("user ?name|nick|screen ?name|display ?name|pseudo"),
  password: anyOf("^(?!.*(hint|question|answer|strength)).*\\bpass ?w(or)?d"),
  personal: anyOf(
    "(first|last|full|given|family|sur|real|your|\\b[fl]) ?name|^name\\b|birth|\\bdob\\b|gender|\\bsex\\b|vorname|nombre|pr[ée]nom|\\bnome\\b",
  ),
  profile: anyOf(
    "birth|\\bdob\\b|\\bbday|gender|\\bsex\\b|(security|secret) question|time ?zone|referr|invit\\w+ code",
  ),
  again: anyOf("confirm|repeat|re.?(type|enter)|again|verif|mail ?2"),
  choose: anyOf("(create|choose|pick|set|add|new|desired) (a |your )?(pass|user)"),
};
